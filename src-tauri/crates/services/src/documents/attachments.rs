//! The files that come with a question.

use std::io::Read;
use std::path::{Path, PathBuf};

use footnote_protocol::{FileProblem, Problem, ReaderProblem, Result};
use footnote_setup::blocking;
use footnote_store::{NewSnapshot, UPLOADS, Workspace};

use super::files::{Documents, check_file, name_of};
use crate::FILE_MEGABYTES;
use crate::tables::format_of;

pub struct Attachment {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Text(Box<NewSnapshot>),
    /// The file is loaded later, once there is a session to hold its tables.
    Data,
    /// The file is kept but not read, for this reason.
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

impl Documents {
    /// A document that ought to have text and gives none is an error, since the question is probably about that text.
    pub async fn read_attachment(&self, path: &Path, is_alone: bool) -> Result<Attachment> {
        let content = if format_of(&name_of(path)).is_some() {
            check_file(path, FILE_MEGABYTES)?;
            Content::Data
        } else {
            let read = if is_picture(path) {
                self.look_at_file(path, 1).await.map(|looked| looked.snapshot)
            } else {
                self.read_as_source(path).await
            };
            match read {
                Ok(text) => Content::Text(text.into()),
                Err(
                    cause @ (Problem::Reader(ReaderProblem::UnsupportedContent { .. })
                    | Problem::File(FileProblem::TooLarge { megabytes: ..FILE_MEGABYTES, .. })),
                ) => Content::Unread(cause),
                // One bad file does not stop the others. If it is the only one, the question stays in the box instead.
                Err(
                    cause @ Problem::Reader(
                        ReaderProblem::PdfBroken { .. }
                        | ReaderProblem::DocumentBroken { .. }
                        | ReaderProblem::PictureBroken { .. }
                        | ReaderProblem::PictureTooLarge { .. }
                        | ReaderProblem::TooSlowToRead { .. }
                        | ReaderProblem::TooDeep { .. }
                        | ReaderProblem::TooManyPages { .. },
                    ),
                ) if !is_alone => Content::Unread(cause),
                Err(problem) => return Err(problem),
            }
        };
        Ok(Attachment { path: path.into(), content })
    }
}

/// A path that is no readable file is left for its reader to explain.
fn is_picture(path: &Path) -> bool {
    let mut opening = Vec::new();
    path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut opening)).is_ok()
        && footnote_reader::is_picture(&opening, &name_of(path))
}
