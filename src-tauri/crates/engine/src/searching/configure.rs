//! Showing, trying and changing the search providers.

use footnote_net::site_name;
use footnote_protocol::settings::{Provider, SEARXNG, ServiceSettings, Settings};
use footnote_protocol::window::{ProviderView, SearchForm};
use footnote_protocol::{Problem, Result};
use footnote_search::{Query, services};
use footnote_store::settings::{Change, edit};

use super::Searcher;
use crate::Engine;

impl Engine {
    pub(crate) async fn provider_views(&self, settings: &Settings) -> Vec<ProviderView> {
        let mut views: Vec<ProviderView> = Vec::new();
        for &provider in settings.search.providers.iter().chain(Provider::ALL) {
            if views.iter().any(|view| view.provider == provider) {
                continue;
            }
            let (service, is_on) = (&services::of(provider)[0], settings.search.providers.contains(&provider));
            let searcher = self.searcher(service, settings.services.get(service.name), None).await.filter(|_| is_on);
            let resting = searcher.as_ref().and_then(Searcher::resting);
            views.push(ProviderView { provider, is_on, key: service.key, is_ready: searcher.is_some(), resting });
        }
        views
    }

    /// Who may see the user's queries, if the user has not chosen and nothing has been searched for yet.
    pub async fn unannounced_providers(&self) -> Vec<Provider> {
        let Some(settings) = self.settings().ok().filter(|settings| settings.search == Default::default()) else {
            return Vec::new();
        };
        if self.search_memory.has_asked_any() {
            return Vec::new();
        }
        self.provider_views(&settings)
            .await
            .into_iter()
            .filter(|view| view.is_ready)
            .map(|view| view.provider)
            .collect()
    }

    pub fn save_providers(&self, providers: &[Provider]) -> Result<()> {
        edit(&self.home, &[(&["search", "providers"], Some(providers.iter().map(<&str>::from).collect()))])
    }

    pub fn save_sites(&self, block_sites: &[String], only_sites: &[String]) -> Result<()> {
        let names = |sites: &[String]| {
            let given = sites.iter().filter(|site| !site.trim().is_empty());
            given
                .map(|site| site_name(site).ok_or_else(|| Problem::BadAddress { url: site.clone() }))
                .collect::<Result<_>>()
        };
        edit(
            &self.home,
            &[(&["web", "block_sites"], Some(names(block_sites)?)), (&["web", "only_sites"], Some(names(only_sites)?))],
        )
    }

    pub async fn save_search(&self, form: &SearchForm) -> Result<()> {
        if form.url.trim().is_empty() {
            return edit(&self.home, &[(&["services", SEARXNG], None)]);
        }
        let user = form.user.as_deref().filter(|user| !user.is_empty());
        let changes: [Change<'_>; 2] = [
            (&["services", SEARXNG, "url"], Some(form.url.trim().into())),
            (&["services", SEARXNG, "user"], user.map(Into::into)),
        ];
        self.save(SEARXNG, &form.url, form.key.as_deref(), &changes).await?;
        self.switch_on_searxng()
    }

    pub(crate) fn switch_on_searxng(&self) -> Result<()> {
        let providers = self.settings()?.search.providers;
        if providers.contains(&Provider::Searxng) {
            Ok(())
        } else {
            self.save_providers(&[&[Provider::Searxng], &providers[..]].concat())
        }
    }

    pub async fn test_search(&self, form: &SearchForm) -> Result<usize> {
        let given = ServiceSettings { url: Some(form.url.clone()), user: form.user.clone(), ..Default::default() };
        self.try_service(Provider::Searxng, Some(&given), form.key.as_deref()).await
    }

    pub async fn test_provider(&self, provider: Provider, typed_key: Option<&str>) -> Result<usize> {
        let mut settings = self.settings()?;
        if provider == Provider::Searxng {
            self.with_private_searxng(&mut settings, &|_| Ok(())).await?;
        }
        self.try_service(provider, settings.services.get(<&str>::from(provider)), typed_key).await
    }

    /// The number of results of a real search, which alone proves a key, a quota, or that SearXNG's JSON is on.
    async fn try_service(
        &self,
        provider: Provider,
        given: Option<&ServiceSettings>,
        typed_key: Option<&str>,
    ) -> Result<usize> {
        let service = &services::of(provider)[0];
        let searcher = self.searcher(service, given, typed_key).await;
        let searcher = searcher.ok_or_else(|| Problem::SearchServiceNotReady { service: service.label.into() })?;
        Ok(searcher.ask(&Query { text: "the world".into(), ..Query::default() }).await?.len())
    }
}
