//! The user's own files.

use std::path::Path;

use footnote_net::Download;
use footnote_process::OwnExecutable;
use footnote_protocol::library::PageImage;
use footnote_protocol::{FileProblem, Problem, ReaderProblem, Result, SourceKind};
use footnote_reader::{Document, Origin, Passage, Seen};
use footnote_setup::blocking;
use footnote_store::{NewSnapshot, UPLOADS, Workspace};

use super::isolated::{self, Task};
use super::ocr::Ocr;
use crate::FILE_MEGABYTES;
use crate::config::Config;

/// The identity of a source that is a file begins with this.
const FILE_LEAD: &str = "file:";
/// A page takes a few seconds, and an answer waits for a scan from the web.
const SCANNED_PAGES_OF_WEB: usize = 40;
pub(super) const SCANNED_PAGES: usize = 300;

#[derive(Clone)]
pub struct Documents {
    pub(super) config: Config,
    pub(super) own: OwnExecutable,
}

impl Documents {
    pub fn new(config: Config, own: OwnExecutable) -> Self {
        Self { config, own }
    }

    /// Whether the text of scans and pictures is read.
    pub fn has_ocr(&self) -> bool {
        self.ocr(SCANNED_PAGES).is_some()
    }

    pub async fn read_as_source(&self, path: &Path) -> Result<NewSnapshot> {
        let Document { title, text, author, published, pages, outline, tables, doi, mut work, .. } =
            self.read_file(path, None).await?;
        // The user knows an attachment by its file's name, and a reader of the references by its title.
        if title != name_of(path) {
            work.get_or_insert_default().title = title;
        }
        Ok(NewSnapshot {
            author,
            published,
            pages,
            outline,
            tables,
            doi,
            work,
            ..NewSnapshot::new(file_identity(path), SourceKind::Document, name_of(path), text)
        })
    }

    /// With `as_written`, markup is text like any other.
    pub async fn read_in_workspace(&self, workspace: &Workspace, path: &str, as_written: bool) -> Result<Document> {
        let (workspace, name) = (workspace.clone(), path.to_owned());
        let bytes = blocking(move || workspace.read_whole(&name, FILE_MEGABYTES)).await?;
        let origin = Origin { name: path.into(), as_written, ..Origin::default() };
        let most_pages = if Path::new(path).starts_with(UPLOADS) { SCANNED_PAGES } else { SCANNED_PAGES_OF_WEB };
        self.read(bytes, origin, None, self.ocr(most_pages)).await
    }

    pub async fn read_file(&self, path: &Path, password: Option<&str>) -> Result<Document> {
        let origin = Origin { name: name_of(path), ..Origin::default() };
        self.read(load(path).await?, origin, password, self.ocr(SCANNED_PAGES)).await
    }

    /// A Word file comes as Markdown.
    pub async fn read_with_links(&self, path: &Path) -> Result<Document> {
        let origin = Origin { name: name_of(path), keep_links: true, ..Origin::default() };
        self.read(load(path).await?, origin, None, self.ocr(SCANNED_PAGES)).await
    }

    /// Draws a page of a PDF with marks over the `passages` of its text. The first page is 1.
    pub async fn draw_page(&self, path: &Path, page: usize, passages: Vec<Passage>) -> Result<PageImage> {
        let task = Task::Draw { page, passages };
        isolated::run(&self.own, &load(path).await?, &name_of(path), task).await
    }

    /// This leaves scans and pictures unread, since a search opens many pages and cannot wait for OCR.
    pub async fn read_download(&self, download: &Download) -> Result<Document> {
        self.read(download.bytes.clone(), origin_of(download), None, None).await
    }

    pub async fn read_download_with_ocr(&self, download: &Download, password: Option<&str>) -> Result<Document> {
        self.read(download.bytes.clone(), origin_of(download), password, self.ocr(SCANNED_PAGES_OF_WEB)).await
    }

    async fn read(&self, bytes: Vec<u8>, origin: Origin, password: Option<&str>, ocr: Option<Ocr>) -> Result<Document> {
        let name = origin.name.clone();
        // An address that ends like a picture may be a page about that picture.
        let is_picture = footnote_reader::is_picture(&bytes, if origin.url.is_some() { "" } else { &name });
        if footnote_reader::is_pdf(&bytes) || footnote_reader::is_archive(&bytes) {
            let task = Task::Read { password: password.map(Into::into), ocr, keep_links: origin.keep_links };
            isolated::run(&self.own, &bytes, &name, task).await
        } else if is_picture && ocr.is_some() {
            let Seen { text, .. } = isolated::run(&self.own, &bytes, &name, Task::Look { number: 1, ocr }).await?;
            let document = Document { title: name.clone(), text, ..Document::default() };
            if document.text.is_empty() { Err(ReaderProblem::NoText { name }.into()) } else { Ok(document) }
        } else if is_picture {
            Err(ReaderProblem::NoTextLayer { name }.into())
        } else {
            blocking(move || footnote_reader::read(&bytes, &origin)).await
        }
    }

    pub(super) fn ocr(&self, most_pages: usize) -> Option<Ocr> {
        let is_on = self.config.settings().unwrap_or_default().library.ocr;
        is_on.then(|| Ocr::find(self.config.home(), most_pages)).flatten()
    }
}

/// A file has the same identity as an attachment and in the library.
pub fn file_identity(path: &Path) -> String {
    format!("{FILE_LEAD}{}", std::fs::canonicalize(path).unwrap_or_else(|_| path.into()).display())
}

pub fn path_in_identity(identity: &str) -> Option<&str> {
    identity.strip_prefix(FILE_LEAD)
}

pub fn origin_of(Download { url, content_type, .. }: &Download) -> Origin {
    Origin { name: url.to_string(), url: Some(url.clone()), content_type: content_type.clone(), ..Origin::default() }
}

pub(super) async fn load(path: &Path) -> Result<Vec<u8>> {
    let path = path.to_owned();
    blocking(move || read_bytes(&path, FILE_MEGABYTES)).await
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn read_bytes(path: &Path, megabytes: usize) -> Result<Vec<u8>> {
    check_file(path, megabytes)?;
    std::fs::read(path).map_err(|error| Problem::unreadable(path, &error))
}

pub(super) fn check_file(path: &Path, megabytes: usize) -> Result<()> {
    let metadata = std::fs::metadata(path).map_err(|error| Problem::unreadable(path, &error))?;
    if !metadata.is_file() {
        return Err(FileProblem::IsFolder { path: path.display().to_string() }.into());
    } else if metadata.len() > (megabytes << 20) as u64 {
        return Err(FileProblem::TooLarge { name: path.display().to_string(), megabytes }.into());
    }
    Ok(())
}
