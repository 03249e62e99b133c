//! Reads files and pages into snapshots.

mod files;
pub mod isolated;
mod ocr;
mod pages;

use std::path::{Path, PathBuf};

use footnote_net::{Download, Guard, parse_address};
use footnote_process::OwnExecutable;
use footnote_protocol::Result;
use footnote_reader::{Document, Origin};
use url::Url;

pub use files::{Attachment, Content, FILE_MEGABYTES, read_bytes};
pub use pages::{Opened, Pages};

use self::isolated::Task;
use crate::{Engine, blocking};

impl Engine {
    /// The main text of a file, or of an address that the user typed and may therefore be private.
    pub async fn read(&self, input: &str, password: Option<&str>) -> Result<Document> {
        if !input.contains("://") {
            return self.read_file(Path::new(input), password).await;
        }
        let url = parse_address(input)?;
        let mut allow_hosts = self.settings()?.web.allow_hosts;
        allow_hosts.extend(url.host_str().map(Into::into));
        let download = self.net().fetch(&url, &Guard { allow_hosts, ..Guard::default() }, pages::DEADLINE).await?;
        let origin = origin(&download);
        document(&self.own, download.bytes, origin, password, || None).await
    }

    /// Whether the user's scans are read.
    pub(crate) fn has_ocr(&self) -> bool {
        self.tesseract().is_some()
    }

    fn tesseract(&self) -> Option<PathBuf> {
        self.settings().unwrap_or_default().library.ocr.then(ocr::find).flatten()
    }
}

/// `tesseract` is looked for only when it could be of use, since a library has thousands of plain files.
async fn document(
    own: &OwnExecutable,
    bytes: Vec<u8>,
    origin: Origin,
    password: Option<&str>,
    tesseract: impl FnOnce() -> Option<PathBuf>,
) -> Result<Document> {
    if footnote_reader::is_pdf(&bytes) || footnote_reader::is_archive(&bytes) {
        let task =
            Task::Read { password: password.map(Into::into), tesseract: tesseract(), keep_links: origin.keep_links };
        return isolated::run(own, &bytes, &origin.name, task).await;
    }
    blocking(move || footnote_reader::read(&bytes, &origin)).await
}

fn origin(Download { url, content_type, .. }: &Download) -> Origin {
    Origin { name: url.to_string(), url: Some(url.clone()), content_type: content_type.clone(), ..Origin::default() }
}

pub fn without_fragment(url: &Url) -> String {
    url[..url::Position::AfterQuery].into()
}
