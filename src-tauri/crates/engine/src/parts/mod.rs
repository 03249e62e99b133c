//! Installing and removing the optional parts, and putting them in the settings.

mod model;
mod python;
mod searxng;

use std::path::{Path, PathBuf};

use footnote_net::parse_address;
use footnote_protocol::parts::{Part, Progress, Stage};
use footnote_protocol::{Problem, Result};
use footnote_setup::{Bundle, CHECKER, EMBEDDER, HUB, Report, checker};
use url::Url;

pub use self::model::ModelSetup;
use crate::{Engine, locked};

impl Engine {
    pub fn checker_folder(&self) -> PathBuf {
        self.home.path().join("models").join("checker")
    }

    pub fn checker_progress(&self) -> Progress {
        checker::progress(&self.checker_folder())
    }

    /// Whether the English-only checker of earlier releases is on the disk. It is no longer used.
    pub fn has_old_checker(&self) -> bool {
        checker::holds_old_model(&self.checker_folder())
    }

    pub async fn setup_checker(&self, report: Report<'_>) -> Result<()> {
        self.download_checker(Part::Checker, report).await
    }

    /// It takes the old checker's place. Cancelling `part` stops it.
    async fn download_checker(&self, part: Part, report: Report<'_>) -> Result<()> {
        let folder = self.checker_folder();
        checker::remove_old_model(&folder)?;
        self.download(part, &CHECKER, &folder, report).await
    }

    pub fn remove_checker(&self) -> Result<()> {
        CHECKER.remove(&self.checker_folder())
    }

    /// The library's passages get their vectors at its next indexing.
    pub async fn setup_embedder(&self, report: Report<'_>) -> Result<()> {
        self.download(Part::Embedder, &EMBEDDER, &self.meaning.folder, report)
            .await
            .map(|()| self.refresh_library(false))
    }

    pub async fn remove_embedder(&self) -> Result<()> {
        EMBEDDER.remove(&self.meaning.folder)?;
        self.refresh_library(false);
        if self.has_library() { self.in_library(|library| library.forget_vectors()).await } else { Ok(()) }
    }

    /// Downloads what is missing, going on from wherever an earlier try ended.
    async fn download(&self, part: Part, bundle: &Bundle<'_>, folder: &Path, report: Report<'_>) -> Result<()> {
        let hub = self.mirror()?.map_or_else(|| parse_address(HUB), Ok)?;
        let (net, report) = (self.net(), |progress| report(Stage::Downloading, progress));
        self.unless_cancelled(part, bundle.download(&net, &hub, folder, &report)).await
    }

    pub fn cancel_setup(&self, part: Part) {
        if let Some(cancelled) = locked(&self.setups).remove(&part) {
            cancelled.cancel();
        }
    }

    async fn unless_cancelled<T>(&self, part: Part, work: impl Future<Output = Result<T>>) -> Result<T> {
        let cancelled = locked(&self.setups).entry(part).or_default().clone();
        cancelled.run_until_cancelled(work).await.unwrap_or(Err(Problem::Stopped))
    }

    fn mirror(&self) -> Result<Option<Url>> {
        self.settings()?.downloads.mirror.as_deref().map(parse_address).transpose()
    }
}
