//! The Python that the sandbox runs.

use footnote_protocol::Result;
use footnote_protocol::parts::{Part, PythonView};
use footnote_protocol::settings::PythonSettings;
use footnote_setup::Report;
use footnote_store::settings::{Change, edit};
use serde_json::json;

use crate::Engine;

impl Engine {
    pub async fn python_view(&self) -> Result<PythonView> {
        Ok(self.sandbox.view(&self.settings()?.python).await)
    }

    /// Returns the engine that it will run in.
    pub async fn setup_python(&self, report: Report<'_>) -> Result<String> {
        let (net, mirror, settings) = (self.net(), self.mirror()?, self.settings()?.python);
        self.unless_cancelled(Part::Python, self.sandbox.install(&net, mirror.as_ref(), &settings, report)).await
    }

    pub async fn remove_python(&self) -> Result<()> {
        self.sandbox.remove().await
    }

    pub fn save_python(&self, form: &PythonSettings) -> Result<()> {
        let number = |value: u64| i64::try_from(value).ok().map(Into::into);
        let image = form.image.as_deref().map(str::trim).filter(|image| !image.is_empty());
        let changes: [Change<'_>; 4] = [
            (&["python", "engine"], json!(form.engine).as_str().map(Into::into)),
            (&["python", "timeout_seconds"], number(form.timeout_seconds)),
            (&["python", "memory_megabytes"], number(form.memory_megabytes)),
            (&["python", "image"], image.map(Into::into)),
        ];
        edit(&self.home, &changes)
    }

    /// Containers that a crash left behind. It costs nothing when there are none.
    pub async fn clear_leftovers(&self) {
        self.sandbox.clear_leftovers().await;
    }
}
