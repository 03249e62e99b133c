//! Installs and removes the parts by name, and lets the user cancel.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use footnote_protocol::parts::{Progress, SetupOptions};
use footnote_protocol::{Problem, Result, abridged};
use footnote_setup::Report;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::part::{Installed, Installer, Offer, Part, PartServices};

#[derive(Clone)]
pub struct Parts {
    installers: Arc<BTreeMap<&'static str, Box<dyn Installer>>>,
    /// Cancelling one of these ends the installation that is under way.
    under_way: Arc<Mutex<HashMap<String, CancellationToken>>>,
}

impl Parts {
    pub fn new(parts: &[Part], services: &PartServices) -> Self {
        let installers = parts.iter().map(|part| (part.name, (part.installer)(services))).collect();
        Self { installers: Arc::new(installers), under_way: Arc::default() }
    }

    pub async fn offer(&self, part: &str, options: &SetupOptions) -> Result<Offer> {
        self.installer(part)?.offer(options).await
    }

    pub async fn install(&self, part: &str, options: &SetupOptions, report: Report<'_>) -> Result<Installed> {
        let installing = self.installer(part)?.install(options, report);
        let cancelled = self.under_way.lock().entry(part.into()).or_default().clone();
        cancelled.run_until_cancelled(installing).await.unwrap_or(Err(Problem::Stopped))
    }

    pub async fn remove(&self, part: &str, options: &SetupOptions) -> Result<()> {
        self.installer(part)?.remove(options).await
    }

    pub fn cancel(&self, part: &str) {
        if let Some(cancelled) = self.under_way.lock().remove(part) {
            cancelled.cancel();
        }
    }

    /// Tells how much is on the disk of each part that is one plain download.
    pub fn downloads(&self) -> BTreeMap<String, Progress> {
        self.installers.iter().filter_map(|(&name, installer)| Some((name.into(), installer.on_disk()?))).collect()
    }

    fn installer(&self, part: &str) -> Result<&dyn Installer> {
        let unknown = || Problem::Usage { detail: format!("there is no part called “{}”", abridged(part, 40)) };
        self.installers.get(part).map(Box::as_ref).ok_or_else(unknown)
    }
}
