//! Tesseract, with its languages.

use async_trait::async_trait;
use footnote_protocol::Result;
use footnote_protocol::parts::{Progress, SetupOptions};
use footnote_setup::Report;

use super::part::{Installed, Installer, Offer, Part, PartServices};
use crate::config::Config;
use crate::documents::{OCR_FOLDER, ocr_environment};
use crate::library::Library;

const PACKAGE: &str = "tesseract 5.*";
/// This was measured on Linux for x86-64.
const DOWNLOAD_BYTES: u64 = 200_000_000;

pub const PART: Part = Part {
    name: "ocr",
    about: "Text recognition, which reads scans and pictures",
    folders: &[OCR_FOLDER],
    installer: |PartServices { config, library, .. }| {
        Box::new(OcrInstaller { config: config.clone(), library: library.clone() })
    },
};

struct OcrInstaller {
    config: Config,
    library: Library,
}

impl OcrInstaller {
    fn bytes_left(&self) -> u64 {
        if ocr_environment(self.config.home()).prefix().is_some() { 0 } else { DOWNLOAD_BYTES }
    }
}

#[async_trait]
impl Installer for OcrInstaller {
    async fn offer(&self, _options: &SetupOptions) -> Result<Offer> {
        Ok(Offer { bytes: self.bytes_left(), what: "Tesseract".into(), ..Offer::default() })
    }

    async fn install(&self, _options: &SetupOptions, report: Report<'_>) -> Result<Installed> {
        if self.bytes_left() > 0 {
            let (net, mirror) = (self.config.net(), self.config.mirror()?);
            ocr_environment(self.config.home()).install(&net, mirror.as_ref(), &[PACKAGE.into()], report).await?;
        }
        // This also has the library try its scans again.
        self.library.save_ocr(true)?;
        Ok(Installed { needs_indexing: self.library.is_in_use(), ..Installed::default() })
    }

    async fn remove(&self, _options: &SetupOptions) -> Result<()> {
        ocr_environment(self.config.home()).remove().await
    }

    fn on_disk(&self) -> Option<Progress> {
        Some(Progress { done: DOWNLOAD_BYTES - self.bytes_left(), total: DOWNLOAD_BYTES })
    }
}
