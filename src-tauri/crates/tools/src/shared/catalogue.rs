//! What the tools share that search a catalogue, whose hits are shown as they come and are not opened.

use std::sync::{Arc, OnceLock};

use footnote_agent::{Context, Output, Policy};
use footnote_protocol::settings::Settings;
use footnote_protocol::{Result, abridged};
use footnote_search::{Hit, Query, Service, merge};
use footnote_services::config::chosen_providers;
use footnote_services::material::Material;
use footnote_services::search::Search;
use footnote_services::web::Pages;
use futures_util::future::join_all;
use url::Url;

use super::hits::{NOTHING_FOUND, snippet};

pub struct Catalogue {
    search: Search,
    settings: Settings,
    pages: Arc<Pages>,
    services: Vec<&'static Service>,
}

impl Catalogue {
    /// Each service comes with the site that its hits are on. Returns None if the user has switched them all off, or
    /// ruled out their sites.
    pub fn new(
        pages: Arc<Pages>,
        search: &Search,
        settings: &Settings,
        services: &[(&'static Service, &str)],
    ) -> Option<Self> {
        let allowed =
            services.iter().filter(|(_, site)| Url::parse(site).is_ok_and(|site| pages.guard.admits_site(&site)));
        let is_on = |service: &&Service| chosen_providers(settings).iter().any(|on| on.name == service.name);
        let services: Vec<_> = allowed.map(|(service, _)| *service).filter(is_on).collect();
        (!services.is_empty()).then(|| Self { search: search.clone(), settings: settings.clone(), pages, services })
    }

    pub fn policy(&self) -> Policy {
        Policy { repeats_from_record: true, calls_per_turn: Some(self.settings.limits.searches), ..Policy::default() }
    }

    /// Asks all the services at once. It fails only if none has a hit and one has failed.
    pub async fn search(&self, text: &str, count: Option<usize>, call: Context<'_>) -> Result<Output> {
        let query = Query { text: abridged(text, 300), ..Query::default() };
        let notes = |activity| call.note(activity);
        let mut searchers = Vec::new();
        for &service in &self.services {
            searchers.extend(self.search.searcher(service, self.settings.services.get(service.name), None).await);
        }
        let sent = OnceLock::new();
        let outcomes = join_all(searchers.iter().map(|searcher| searcher.search(&query, &notes, &sent))).await;
        let mut hits: Vec<Hit> = Vec::new();
        for hit in merge(outcomes.iter().flatten().map(Vec::as_slice), |hit| self.pages.guard.admits_site(&hit.url)) {
            // A preprint and its published version have two addresses and one title.
            if hits.len() < count.unwrap_or(5).clamp(1, 10)
                && hits.iter().all(|earlier| !earlier.title.eq_ignore_ascii_case(&hit.title))
            {
                hits.push(hit);
            }
        }
        if let Some(problem) = outcomes.into_iter().find_map(Result::err).filter(|_| hits.is_empty()) {
            return Err(problem);
        }
        let remark = if hits.is_empty() { NOTHING_FOUND } else { "" };
        let materials = Material::openings(hits.into_iter().map(snippet).collect(), call.budget);
        Ok(Output { remark: remark.into(), ..materials.into() })
    }
}
