//! The sandbox in which a model's Python runs.

use footnote_protocol::Result;
use footnote_protocol::parts::PythonView;
use footnote_protocol::settings::PythonSettings;
use footnote_sandbox::{Runner, Sandbox};
use footnote_store::settings::Change;
use serde_json::json;

use crate::config::Config;

#[derive(Clone)]
pub struct Python {
    config: Config,
    sandbox: Sandbox,
}

impl Python {
    pub fn new(config: Config) -> Self {
        Self { sandbox: Sandbox::new(config.home().path()), config }
    }

    pub async fn view(&self) -> Result<PythonView> {
        Ok(self.sandbox.view(&self.config.settings()?.python).await)
    }

    /// Returns None if Python is switched off or cannot run. Finding out starts a program in the sandbox.
    pub async fn runner(&self, settings: &PythonSettings) -> Option<Runner> {
        self.sandbox.runner(settings).await.ok().flatten()
    }

    pub(crate) fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn save(&self, form: &PythonSettings) -> Result<()> {
        let number = |value: u64| i64::try_from(value).ok().map(Into::into);
        let image = form.image.as_deref().map(str::trim).filter(|image| !image.is_empty());
        let changes: [Change<'_>; 4] = [
            (&["python", "engine"], json!(form.engine).as_str().map(Into::into)),
            (&["python", "timeout_seconds"], number(form.timeout_seconds)),
            (&["python", "memory_megabytes"], number(form.memory_megabytes)),
            (&["python", "image"], image.map(Into::into)),
        ];
        self.config.edit(&changes)
    }

    /// Removes containers that a crash left behind. It costs nothing when there are none.
    pub async fn clear_leftovers(&self) {
        self.sandbox.clear_leftovers().await;
    }
}
