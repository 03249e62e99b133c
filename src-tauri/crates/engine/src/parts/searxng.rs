//! The SearXNG that Footnote runs in a container.

use std::time::Duration;

use footnote_protocol::parts::{Part, Region, SearxngView};
use footnote_protocol::settings::{Provider, SEARXNG, Settings};
use footnote_protocol::{Activity, Problem, Result};
use footnote_setup::Report;
use footnote_store::settings::{Change, edit};

use crate::Engine;
use crate::searching::Notes;

/// How long a search waits for the container: not long while another provider could answer.
const WAIT_IF_ALONE: Duration = Duration::from_secs(40);
const WAIT_AMONG_OTHERS: Duration = Duration::from_secs(8);

fn is_managed(settings: &Settings) -> bool {
    settings.services.get(SEARXNG).is_some_and(|service| service.managed)
}

impl Engine {
    pub async fn searxng_view(&self) -> SearxngView {
        self.searxng.view().await
    }

    /// Returns its address. It becomes the first provider unless the user has given it a place.
    pub async fn setup_searxng(&self, region: Region, image: Option<&str>, report: Report<'_>) -> Result<String> {
        let (net, saved) = (self.net(), self.settings()?.services.remove(SEARXNG).and_then(|service| service.image));
        let image = image.or(saved.as_deref());
        let url = self.unless_cancelled(Part::Searxng, self.searxng.install(&net, image, region, report)).await?;
        let changes: [Change<'_>; 3] = [
            (&["services", SEARXNG, "url"], Some(url.as_str().into())),
            (&["services", SEARXNG, "managed"], Some(true.into())),
            (&["services", SEARXNG, "image"], image.map(Into::into)),
        ];
        edit(&self.home, &changes).and_then(|()| self.switch_on_searxng()).map(|()| url.into())
    }

    pub async fn remove_searxng(&self) -> Result<()> {
        // With the engine uninstalled there is no container left, and only the settings to mend.
        let (removed, was_managed) = (self.searxng.remove().await, is_managed(&self.settings()?));
        if was_managed && matches!(removed, Ok(()) | Err(Problem::NoContainerEngine { .. })) {
            edit(&self.home, &[(&["services", SEARXNG, "url"], None), (&["services", SEARXNG, "managed"], None)])?;
        }
        removed
    }

    /// For the window's opening. A failure is told by the first search, which tries again.
    pub async fn start_parts(&self) {
        let _ = self.with_private_searxng(&mut self.settings().unwrap_or_default(), &|_| Ok(())).await;
    }

    /// For the window's closing.
    pub async fn stop_parts(&self) {
        if self.settings().is_ok_and(|settings| is_managed(&settings)) {
            let _ = tokio::time::timeout(WAIT_AMONG_OTHERS, self.searxng.stop()).await;
        }
    }

    /// Starts the container if searches use it, and puts its present address in `settings`.
    pub(crate) async fn with_private_searxng(&self, settings: &mut Settings, notes: Notes<'_>) -> Result<()> {
        if !is_managed(settings) || !settings.search.providers.contains(&Provider::Searxng) {
            return Ok(());
        } else if !self.searxng.is_running().await {
            notes(Activity::StartingSearxng)?;
        }
        // As a task, it goes on starting after this search has stopped waiting.
        let (searxng, net) = (self.searxng.clone(), self.net());
        let starting = tokio::spawn(async move { searxng.start(&net).await });
        let wait = if settings.search.providers.len() == 1 { WAIT_IF_ALONE } else { WAIT_AMONG_OTHERS };
        let started = tokio::time::timeout(wait, starting).await.ok().and_then(Result::ok);
        let url = started.unwrap_or(Err(Problem::SearchServiceSlow { service: "SearXNG".into() }));
        // Another program may have the old port by now, and must not get the query.
        settings.services.entry(SEARXNG.into()).or_default().url = url.clone().ok().map(Into::into);
        url.map(drop)
    }
}
