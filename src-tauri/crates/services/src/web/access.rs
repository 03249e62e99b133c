//! What is done on the web and in the browser outside a turn, and the way to a turn's own [`Pages`].

use std::path::{Path, PathBuf};

use footnote_browser::Browser;
use footnote_net::{Guard, parse_address};
use footnote_process::OwnExecutable;
use footnote_protocol::settings::WebSettings;
use footnote_protocol::{Result, WebProblem};
use footnote_reader::Document;

use super::pages::{DEADLINE, Pages};
use crate::config::Config;
use crate::documents::Documents;

#[derive(Clone)]
pub struct Web {
    config: Config,
    documents: Documents,
    own: OwnExecutable,
}

impl Web {
    pub fn new(config: Config, documents: Documents, own: OwnExecutable) -> Self {
        Self { config, documents, own }
    }

    pub fn pages(&self, settings: WebSettings) -> Pages {
        Pages::new(self.config.net(), self.documents.clone(), self.own.clone(), settings)
    }

    /// Reads an address that the user typed, which may therefore be on a private network.
    pub async fn read_typed(&self, address: &str, password: Option<&str>) -> Result<Document> {
        let url = parse_address(address)?;
        let mut allow_hosts = self.config.settings()?.web.allow_hosts;
        allow_hosts.extend(url.host_str().map(Into::into));
        let download = self.config.net().fetch(&url, &Guard { allow_hosts, ..Guard::default() }, DEADLINE).await?;
        self.documents.read_download_with_ocr(&download, password).await
    }

    pub fn browser_program(&self) -> Option<PathBuf> {
        footnote_browser::find(&self.config.settings().unwrap_or_default().web.browser)
    }

    /// Starts the browser, and returns its path.
    pub async fn test_browser(&self) -> Result<PathBuf> {
        let program = self.browser_program().ok_or(WebProblem::NoBrowser)?;
        self.launch(&program).await?;
        Ok(program)
    }

    /// Returns the page as a PDF.
    pub async fn print(&self, html: &str) -> Result<Vec<u8>> {
        let program =
            footnote_browser::find(&self.config.settings()?.web.browser).ok_or(WebProblem::NoBrowserToPrint)?;
        self.launch(&program).await?.print(html).await
    }

    async fn launch(&self, program: &Path) -> Result<Browser> {
        Browser::launch(program, &self.own, self.config.net(), Guard::default()).await
    }
}
