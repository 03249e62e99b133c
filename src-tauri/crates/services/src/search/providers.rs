//! Makes the providers ready to be asked, out of the settings and the keychain.

use std::sync::Arc;

use footnote_protocol::settings::{ServiceSettings, Settings};
use footnote_protocol::window::{KeyUse, ProviderView};
use footnote_protocol::{Problem, SearchProblem, StoreProblem};
use footnote_search::services::{every_provider, is_catalogue};
use footnote_search::{Client, Service};
use footnote_setup::PrivateSearxng;
use footnote_store::SearchMemory;
use secrecy::ExposeSecret;

use super::searcher::Searcher;
use crate::config::{Config, chosen_providers, service_address};

#[derive(Clone)]
pub struct Search {
    pub(super) config: Config,
    pub(super) searxng: PrivateSearxng,
    memory: Arc<SearchMemory>,
}

/// Returns the web searches that are on and have an address. Only the keychain can tell whether they have their keys.
pub fn usable_providers(settings: &Settings) -> Vec<&'static Service> {
    let mut providers = chosen_providers(settings);
    providers.retain(|service| !is_catalogue(service));
    providers.retain(|service| service.home.is_some() || service_address(settings, service.name).is_some());
    providers
}

impl Search {
    pub fn new(config: Config) -> Self {
        let memory = Arc::new(SearchMemory::new(config.home()));
        Self { searxng: PrivateSearxng::new(config.home().path()), config, memory }
    }

    /// Returns None if the service lacks an address or a key that it needs. `typed_key` is from a form that is not saved.
    pub async fn searcher(
        &self,
        service: &'static Service,
        given: Option<&ServiceSettings>,
        typed_key: Option<&str>,
    ) -> Option<Searcher> {
        let ServiceSettings { url, user, .. } = given.cloned().unwrap_or_default();
        let address = url.filter(|url| !url.is_empty());
        let destination = address.as_deref().or(service.home)?;
        let found = match service.key {
            KeyUse::Never => Ok(None),
            KeyUse::Optional | KeyUse::Required => self.config.key(service.name, destination, typed_key).await,
        };
        let key = found.clone().ok().flatten();
        let user = user.filter(|user| !user.is_empty());
        // A password may have any letter, but a token goes into a header as it is.
        let is_malformed = matches!(found, Err(Problem::Store(StoreProblem::KeyMalformed)))
            || user.is_none() && key.as_ref().is_some_and(|token| !token.expose_secret().is_ascii());
        if key.is_none() && service.key == KeyUse::Required && !is_malformed {
            return None;
        }
        let client = Client { service, net: self.config.net(), address, key, user };
        let key_problem = if is_malformed {
            Some(SearchProblem::KeyMalformed { service: client.label() }.into())
        } else {
            found.err()
        };
        Some(Searcher { client, memory: self.memory.clone(), key_problem })
    }

    /// Returns the web searches that are ready, in the user's order.
    pub async fn web_searchers(&self, settings: &Settings) -> Vec<Searcher> {
        let mut searchers: Vec<Searcher> = Vec::new();
        for provider in usable_providers(settings) {
            for service in [provider].into_iter().chain(provider.fallback) {
                if searchers.iter().all(|earlier| earlier.client.service.label != service.label) {
                    searchers.extend(self.searcher(service, settings.services.get(service.name), None).await);
                }
            }
        }
        searchers
    }

    /// Lists the providers that are on, in their order, and then the rest. The catalogues come last.
    pub async fn views(&self, settings: &Settings) -> Vec<ProviderView> {
        let chosen = chosen_providers(settings);
        let mut views: Vec<ProviderView> = Vec::new();
        for service in chosen.iter().copied().chain(every_provider()) {
            if views.iter().any(|view| view.provider == service.name) {
                continue;
            }
            let is_on = chosen.iter().any(|on| on.name == service.name);
            let searcher = self.searcher(service, settings.services.get(service.name), None).await.filter(|_| is_on);
            views.push(ProviderView {
                provider: service.name.into(),
                is_on,
                is_catalogue: is_catalogue(service),
                key: service.key,
                key_page: service.key_page.map(Into::into),
                is_ready: searcher.is_some(),
                resting: searcher.as_ref().and_then(Searcher::resting),
            });
        }
        views.sort_by_key(|view| view.is_catalogue);
        views
    }

    /// Names who may see the user's queries, if the user has not chosen and nothing has been searched for yet.
    pub async fn unannounced_providers(&self) -> Vec<String> {
        let Ok(settings) = self.config.settings() else { return Vec::new() };
        if settings.search.providers.is_some() || self.memory.has_asked_any() {
            return Vec::new();
        }
        self.views(&settings)
            .await
            .into_iter()
            .filter(|view| view.is_ready && !view.is_catalogue)
            .map(|view| view.provider)
            .collect()
    }

    /// Empties the cache, which holds the user's queries.
    pub fn forget_replies(&self) {
        self.memory.forget_replies();
    }
}
