//! The user's own files.

use std::path::{Path, PathBuf};

use footnote_protocol::library::PageImage;
use footnote_protocol::{Problem, Result, SourceKind};
use footnote_reader::{Document, Origin};
use footnote_store::{NewSnapshot, UPLOADS, Workspace};

use super::isolated::{self, Task};
use crate::tables::format_of;
use crate::{Engine, blocking};

pub const FILE_MEGABYTES: usize = 200;

pub struct Attachment {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Text(Box<NewSnapshot>),
    /// It is loaded once there is a session to hold its tables.
    Data,
    /// Why it is only kept, as a picture is.
    Unread(Problem),
}

impl Attachment {
    /// Copies it into the workspace, and returns its path there.
    pub async fn keep(&self, workspace: &Workspace) -> Result<String> {
        let (path, workspace) = (self.path.clone(), workspace.clone());
        blocking(move || {
            check_file(&path, FILE_MEGABYTES)?;
            let file = std::fs::File::open(&path).map_err(|error| Problem::unreadable(&path, &error))?;
            workspace.add_from(UPLOADS, &name_of(&path), file)
        })
        .await
    }
}

impl Engine {
    /// A document that ought to have text and gives none is an error, since the question is probably about that text.
    pub(crate) async fn read_attachment(&self, path: &Path, is_alone: bool) -> Result<Attachment> {
        let content = if format_of(&name_of(path)).is_some() {
            check_file(path, FILE_MEGABYTES).map(|()| Content::Data)?
        } else {
            match self.read_as_source(path).await {
                Ok(text) => Content::Text(text.into()),
                Err(
                    cause
                    @ (Problem::UnsupportedContent { .. } | Problem::TooLarge { megabytes: ..FILE_MEGABYTES, .. }),
                ) => Content::Unread(cause),
                // A bad file costs only itself. With no other, the question is better kept in the box.
                Err(
                    cause @ (Problem::PdfBroken { .. }
                    | Problem::DocumentBroken { .. }
                    | Problem::TooSlowToRead { .. }
                    | Problem::TooDeep { .. }
                    | Problem::TooManyPages { .. }),
                ) if !is_alone => Content::Unread(cause),
                Err(problem) => return Err(problem),
            }
        };
        Ok(Attachment { path: path.into(), content })
    }

    pub(crate) async fn read_as_source(&self, path: &Path) -> Result<NewSnapshot> {
        let Document { text, author, published, pages, outline, doi, .. } = self.read_file(path, None).await?;
        let identity = format!("file:{}", std::fs::canonicalize(path).unwrap_or_else(|_| path.into()).display());
        Ok(NewSnapshot {
            author,
            published,
            pages,
            outline,
            doi,
            ..NewSnapshot::new(identity, SourceKind::Document, name_of(path), text)
        })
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
        super::document(&self.own, bytes, origin, None, || {
            self.tesseract().filter(|_| Path::new(path).starts_with(UPLOADS))
        })
        .await
    }

    pub(crate) async fn read_file(&self, path: &Path, password: Option<&str>) -> Result<Document> {
        let origin = Origin { name: name_of(path), ..Origin::default() };
        super::document(&self.own, load(path).await?, origin, password, || self.tesseract()).await
    }

    /// A Word file comes as Markdown.
    pub(crate) async fn read_with_links(&self, path: &Path) -> Result<Document> {
        let origin = Origin { name: name_of(path), keep_links: true, ..Origin::default() };
        super::document(&self.own, load(path).await?, origin, None, || self.tesseract()).await
    }

    /// A page of a PDF, counted from 1, with marks over the `passages` of its text.
    pub(crate) async fn draw_page(&self, path: &Path, page: usize, passages: &[String]) -> Result<PageImage> {
        let task = Task::Draw { page, passages: passages.into() };
        isolated::run(&self.own, &load(path).await?, &name_of(path), task).await
    }
}

async fn load(path: &Path) -> Result<Vec<u8>> {
    let path = path.to_owned();
    blocking(move || read_bytes(&path, FILE_MEGABYTES)).await
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn read_bytes(path: &Path, megabytes: usize) -> Result<Vec<u8>> {
    check_file(path, megabytes)?;
    std::fs::read(path).map_err(|error| Problem::unreadable(path, &error))
}

fn check_file(path: &Path, megabytes: usize) -> Result<()> {
    let metadata = std::fs::metadata(path).map_err(|error| Problem::unreadable(path, &error))?;
    if !metadata.is_file() {
        return Err(Problem::FileIsFolder { path: path.display().to_string() });
    } else if metadata.len() > (megabytes << 20) as u64 {
        return Err(Problem::TooLarge { name: path.display().to_string(), megabytes });
    }
    Ok(())
}
