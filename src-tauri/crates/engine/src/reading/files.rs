//! The user's own files.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use footnote_protocol::{Problem, Result, SourceKind};
use footnote_reader::{Document, Origin};
use footnote_store::{NewSnapshot, UPLOADS, Workspace};

use crate::{Engine, blocking};

const FILE_MEGABYTES: usize = 200;

pub struct Attachment {
    path: PathBuf,
    /// Or why it is only kept, as a picture or a spreadsheet is.
    pub text: Result<NewSnapshot>,
}

impl Attachment {
    /// Copies it into the workspace, and returns its path there.
    pub async fn keep(&self, workspace: &Workspace) -> Result<String> {
        let (path, workspace) = (self.path.clone(), workspace.clone());
        blocking(move || workspace.add(UPLOADS, &name_of(&path), &read_bytes(&path, FILE_MEGABYTES)?)).await
    }
}

impl Engine {
    /// A document that ought to have text and gives none is an error, since the question is probably about that text.
    pub(crate) async fn read_attachment(&self, path: &Path) -> Result<Attachment> {
        let text = match self.read_file(path, None).await {
            Ok(Document { text, author, published, pages, .. }) => {
                let place = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
                let identity = format!("file:{}", place.display());
                Ok(NewSnapshot {
                    author,
                    published,
                    pages,
                    ..NewSnapshot::new(identity, SourceKind::Document, name_of(path), text)
                })
            }
            Err(cause @ Problem::UnsupportedContent { .. }) => Err(cause),
            Err(cause @ Problem::TooLarge { megabytes: ..FILE_MEGABYTES, .. }) => Err(cause),
            Err(problem) => return Err(problem),
        };
        Ok(Attachment { path: path.into(), text })
    }

    /// With `as_written`, markup is text like any other.
    pub(crate) async fn read_in_workspace(
        &self,
        workspace: &Workspace,
        path: &str,
        as_written: bool,
    ) -> Result<Document> {
        let (workspace, name) = (workspace.clone(), path.to_owned());
        let bytes = blocking(move || workspace.read_whole(&name, FILE_MEGABYTES)).await?;
        let origin = Origin { name: path.into(), as_written, ..Origin::default() };
        super::document(&self.own, bytes, origin, None).await
    }

    pub(super) async fn read_file(&self, path: &Path, password: Option<&str>) -> Result<Document> {
        let (origin, path) = (Origin { name: name_of(path), ..Origin::default() }, path.to_owned());
        let bytes = blocking(move || read_bytes(&path, FILE_MEGABYTES)).await?;
        super::document(&self.own, bytes, origin, password).await
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn read_bytes(path: &Path, megabytes: usize) -> Result<Vec<u8>> {
    let shown = || path.display().to_string();
    let unreadable = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => Problem::FileMissing { path: shown() },
        _ => Problem::FileUnreadable { path: shown(), detail: error.to_string() },
    };
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Problem::FileIsFolder { path: shown() });
    }
    if metadata.len() > (megabytes << 20) as u64 {
        return Err(Problem::TooLarge { name: shown(), megabytes });
    }
    std::fs::read(path).map_err(unreadable)
}
