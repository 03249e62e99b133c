//! Tries and changes the search providers.

use footnote_protocol::settings::{SEARXNG, ServiceSettings};
use footnote_protocol::window::SearchForm;
use footnote_protocol::{Result, SearchProblem, StoreProblem, abridged};
use footnote_search::services::provider;
use footnote_search::{Query, Service};
use footnote_store::settings::Change;

use super::providers::Search;
use crate::config::has_own_searxng;

impl Search {
    pub fn save_providers(&self, names: &[String]) -> Result<()> {
        for name in names {
            known_provider(name)?;
        }
        self.config.save_provider_names(names)
    }

    pub async fn save_searxng(&self, form: &SearchForm) -> Result<()> {
        if form.url.trim().is_empty() {
            return self.config.edit(&[(&["services", SEARXNG], None)]);
        }
        let user = form.user.as_deref().filter(|user| !user.is_empty());
        // A password may have any letter, but a token goes into a header as it is.
        if user.is_none() && form.key.as_deref().is_some_and(|token| !token.trim().is_ascii()) {
            return Err(StoreProblem::KeyMalformed.into());
        }
        let changes: [Change<'_>; 2] = [
            (&["services", SEARXNG, "url"], Some(form.url.trim().into())),
            (&["services", SEARXNG, "user"], user.map(Into::into)),
        ];
        let had_one = has_own_searxng(&self.config.settings()?);

        self.config.save_with_key(SEARXNG, &form.url, form.key.as_deref(), &changes).await?;
        self.switch_to_searxng(had_one)
    }

    /// Turns the other providers off, unless the user has chosen them beside a SearXNG that they `had` already.
    pub(crate) fn switch_to_searxng(&self, had: bool) -> Result<()> {
        let settings = self.config.settings()?;
        let Some(names) = settings.search.providers.as_ref().filter(|_| has_own_searxng(&settings)) else {
            return Ok(());
        };
        if had && names.iter().any(|name| name == SEARXNG) { Ok(()) } else { self.save_providers(&[SEARXNG.into()]) }
    }

    pub async fn test_searxng(&self, form: &SearchForm) -> Result<usize> {
        let given = ServiceSettings { url: Some(form.url.clone()), user: form.user.clone(), ..Default::default() };
        self.try_service(SEARXNG, Some(&given), form.key.as_deref()).await
    }

    pub async fn test_provider(&self, name: &str, typed_key: Option<&str>) -> Result<usize> {
        let mut settings = self.config.settings()?;
        if name == SEARXNG {
            self.with_private_searxng(&mut settings, &|_| Ok(())).await?;
        }
        self.try_service(name, settings.services.get(name), typed_key).await
    }

    /// Returns the number of results. Only a real search proves a key, a quota, or that SearXNG's JSON is on.
    async fn try_service(&self, name: &str, given: Option<&ServiceSettings>, typed_key: Option<&str>) -> Result<usize> {
        let service = known_provider(name)?;
        let searcher = self.searcher(service, given, typed_key).await;
        let searcher = searcher.ok_or_else(|| SearchProblem::ServiceNotReady { service: service.label.into() })?;
        match searcher.ask(&Query { text: "the world".into(), ..Query::default() }).await?.len() {
            0 => Err(SearchProblem::FoundNothing { service: service.label.into() }.into()),
            count => Ok(count),
        }
    }
}

fn known_provider(name: &str) -> Result<&'static Service> {
    provider(name).ok_or_else(|| SearchProblem::ServiceNotReady { service: abridged(name, 40) }.into())
}
