//! Starts and stops the SearXNG that Footnote runs in a container.

use std::time::Duration;

use footnote_protocol::parts::SearxngView;
use footnote_protocol::settings::{SEARXNG, Settings};
use footnote_protocol::{Activity, Result, SearchProblem};
use footnote_setup::PrivateSearxng;

use super::providers::Search;
use super::searcher::Notes;
use crate::config::chosen_providers;

/// A search waits this long for the container. It waits less if another provider could answer.
const WAIT_IF_ALONE: Duration = Duration::from_secs(40);
const WAIT_AMONG_OTHERS: Duration = Duration::from_secs(8);

fn is_managed(settings: &Settings) -> bool {
    settings.services.get(SEARXNG).is_some_and(|service| service.managed)
}

impl Search {
    pub(crate) fn private_searxng(&self) -> &PrivateSearxng {
        &self.searxng
    }

    pub async fn searxng_view(&self) -> SearxngView {
        self.searxng.view().await
    }

    pub(crate) fn manages_searxng(&self) -> Result<bool> {
        Ok(is_managed(&self.config.settings()?))
    }

    /// Call this when the window opens. If it fails, the first search tries again and reports the failure.
    pub async fn start_searxng(&self) {
        let _ = self.with_private_searxng(&mut self.config.settings().unwrap_or_default(), &|_| Ok(())).await;
    }

    /// Call this when the window closes.
    pub async fn stop_searxng(&self) {
        if self.manages_searxng() == Ok(true) {
            let _ = tokio::time::timeout(WAIT_AMONG_OTHERS, self.searxng.stop()).await;
        }
    }

    /// Starts the container if searches use it, and puts its present address in `settings`.
    pub async fn with_private_searxng(&self, settings: &mut Settings, notes: Notes<'_>) -> Result<()> {
        let providers = chosen_providers(settings);
        if !is_managed(settings) || providers.iter().all(|service| service.name != SEARXNG) {
            return Ok(());
        }
        if !self.searxng.is_running().await {
            notes(Activity::StartingSearxng)?;
        }
        // As a task, it goes on starting after this search has stopped waiting.
        let (searxng, net) = (self.searxng.clone(), self.config.net());
        let starting = tokio::spawn(async move { searxng.start(&net).await });
        let wait = if providers.len() == 1 { WAIT_IF_ALONE } else { WAIT_AMONG_OTHERS };
        let started = tokio::time::timeout(wait, starting).await.ok().and_then(Result::ok);
        let url = started.unwrap_or(Err(SearchProblem::ServiceSlow { service: "SearXNG".into() }.into()));
        // Another program may have the old port by now, and must not get the query.
        settings.services.entry(SEARXNG.into()).or_default().url = url.clone().ok().map(Into::into);
        url.map(drop)
    }
}
