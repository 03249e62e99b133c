//! The local checker.

use async_trait::async_trait;
use footnote_protocol::Result;
use footnote_protocol::parts::{Progress, SetupOptions};
use footnote_setup::checker::remove_old_model;
use footnote_setup::{CHECKER, Report};
use serde_json::Value;

use super::download::download;
use super::part::{Installed, Installer, Offer, Part, PartServices};
use crate::checker::LocalChecker;
use crate::config::Config;

pub const PART: Part = Part {
    name: "checker",
    about: "A small local model that checks English and Chinese sentences",
    folders: &["models"],
    installer: |services| Box::new(CheckerInstaller::new(services)),
};

pub struct CheckerInstaller {
    config: Config,
    checker: LocalChecker,
}

impl CheckerInstaller {
    pub fn new(services: &PartServices) -> Self {
        Self { config: services.config.clone(), checker: services.checker.clone() }
    }
}

#[async_trait]
impl Installer for CheckerInstaller {
    async fn offer(&self, _options: &SetupOptions) -> Result<Offer> {
        let Progress { done, total } = self.checker.progress();
        let notice =
            self.checker.has_old_model().then(|| self.config.language().say("terminal-checker-old", &Value::Null));
        Ok(Offer { bytes: total - done, what: "mDeBERTa-v3-base-xnli".into(), notice, ..Offer::default() })
    }

    async fn install(&self, _options: &SetupOptions, report: Report<'_>) -> Result<Installed> {
        remove_old_model(&self.checker.folder)?;
        download(&self.config, &CHECKER, &self.checker.folder, report).await?;
        Ok(Installed::default())
    }

    async fn remove(&self, _options: &SetupOptions) -> Result<()> {
        CHECKER.remove(&self.checker.folder)
    }

    fn on_disk(&self) -> Option<Progress> {
        Some(self.checker.progress())
    }
}
