//! The model that searches by meaning.

use async_trait::async_trait;
use footnote_protocol::Result;
use footnote_protocol::parts::{Progress, SetupOptions};
use footnote_setup::{EMBEDDER, Report};

use super::download::download;
use super::part::{Installed, Installer, Offer, Part, PartServices};
use crate::config::Config;
use crate::library::Library;
use crate::meaning::Meaning;

pub const PART: Part = Part {
    name: "embedder",
    about: "A local model that searches by meaning and across languages",
    folders: &["models"],
    installer: |PartServices { config, library, meaning, .. }| {
        Box::new(EmbedderInstaller { config: config.clone(), library: library.clone(), meaning: meaning.clone() })
    },
};

struct EmbedderInstaller {
    config: Config,
    library: Library,
    meaning: Meaning,
}

#[async_trait]
impl Installer for EmbedderInstaller {
    async fn offer(&self, _options: &SetupOptions) -> Result<Offer> {
        let Progress { done, total } = self.meaning.progress();
        Ok(Offer { bytes: total - done, what: "paraphrase-multilingual-MiniLM-L12-v2".into(), ..Offer::default() })
    }

    async fn install(&self, _options: &SetupOptions, report: Report<'_>) -> Result<Installed> {
        download(&self.config, &EMBEDDER, &self.meaning.folder, report).await?;
        self.library.refresh(false);
        Ok(Installed { needs_indexing: true, ..Installed::default() })
    }

    async fn remove(&self, _options: &SetupOptions) -> Result<()> {
        EMBEDDER.remove(&self.meaning.folder)?;
        self.library.refresh(false);
        if self.library.is_in_use() {
            self.library.with_index(|index| index.forget_vectors()).await?;
        }
        Ok(())
    }

    fn on_disk(&self) -> Option<Progress> {
        Some(self.meaning.progress())
    }
}
