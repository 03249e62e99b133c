//! The Python that the sandbox runs.

use async_trait::async_trait;
use footnote_protocol::Result;
use footnote_protocol::parts::SetupOptions;
use footnote_setup::Report;

use super::part::{Installed, Installer, Offer, Part, PartServices};
use crate::config::Config;
use crate::python::Python;

pub const PART: Part = Part {
    name: "python",
    about: "Python with its usual libraries, for the sandbox",
    folders: &["python"],
    installer: |PartServices { config, python, .. }| {
        Box::new(PythonInstaller { config: config.clone(), python: python.clone() })
    },
};

struct PythonInstaller {
    config: Config,
    python: Python,
}

#[async_trait]
impl Installer for PythonInstaller {
    async fn offer(&self, _options: &SetupOptions) -> Result<Offer> {
        let view = self.python.view().await?;
        let bytes = if view.is_installed || view.engine.is_none() { 0 } else { view.download_bytes };
        Ok(Offer { bytes, what: "Python".into(), ..Offer::default() })
    }

    async fn install(&self, _options: &SetupOptions, report: Report<'_>) -> Result<Installed> {
        let (mirror, settings) = (self.config.mirror()?, self.config.settings()?.python);
        let runs_in = self.python.sandbox().install(&self.config.net(), mirror.as_ref(), &settings, report).await?;
        Ok(Installed { detail: runs_in, ..Installed::default() })
    }

    async fn remove(&self, _options: &SetupOptions) -> Result<()> {
        self.python.sandbox().remove().await
    }
}
