//! The file that a text was read from, and a PDF's real pages.

use std::path::PathBuf;

use footnote_library::Stored;
use footnote_protocol::library::{Original, PageImage, TextOf};
use footnote_protocol::{Pagination, Problem, Result, Snapshot, SourceKind, Span};

use crate::Engine;

/// The system would show these, and not run them.
const OPENED: [&str; 14] =
    ["pdf", "docx", "pptx", "xlsx", "xls", "ods", "epub", "html", "htm", "md", "markdown", "txt", "csv", "tsv"];

impl Engine {
    /// Only a PDF has `pages`.
    pub(crate) fn original(&self, of: &TextOf, pages: &Pagination) -> Option<Original> {
        let path = self.original_file(of).ok()?;
        Some(Original { name: path.file_name()?.to_string_lossy().into(), pages: pages.0.len() })
    }

    /// An attachment's copy, or the library's file as long as it has the same text.
    fn original_file(&self, of: &TextOf) -> Result<PathBuf> {
        let (file, name) = match of {
            TextOf::Library { document } => {
                let library = self.library()?;
                match library.file_of(*document)? {
                    Some(file) => return Ok(file),
                    None => (None, library.stored(*document)?.document.title),
                }
            }
            TextOf::Snapshot { session, snapshot } => match self.history.snapshot(session, *snapshot)? {
                Snapshot { file: Some(path), title, .. } => {
                    let workspace = self.history.workspace(session)?;
                    (workspace.read(&path).ok().map(|_| workspace.path().join(path)), title)
                }
                Snapshot { kind: SourceKind::Document, hash, title, .. } if self.has_library() => {
                    (self.library()?.file_with(&hash)?, title)
                }
                Snapshot { title, .. } => (None, title),
            },
        };
        file.ok_or(Problem::OriginalGone { name })
    }

    /// The whole path of an original that the system may be asked to open.
    pub fn openable_original(&self, of: &TextOf) -> Result<PathBuf> {
        let path = self.original_file(of)?;
        let is_safe =
            path.extension().is_some_and(|ending| OPENED.iter().any(|known| ending.eq_ignore_ascii_case(known)));
        // A session may have been imported, and a browser would run a page's scripts.
        let is_strange_page = path.starts_with(self.home.path())
            && path.extension().is_some_and(|ending| ending.to_string_lossy().to_lowercase().starts_with("htm"));
        if is_safe && !is_strange_page {
            Ok(path)
        } else {
            Err(Problem::FileNotOpened { path: path.display().to_string() })
        }
    }

    pub async fn original_page(&self, of: &TextOf, page: usize, highlights: &[Span]) -> Result<PageImage> {
        let (text, pages) = match of {
            TextOf::Library { document } => {
                self.library()?.stored(*document).map(|Stored { text, pages, .. }| (text, pages))?
            }
            TextOf::Snapshot { session, snapshot } => {
                self.history.snapshot(session, *snapshot).map(|Snapshot { text, pages, .. }| (text, pages))?
            }
        };
        let pieces = highlights.iter().flat_map(|span| pages.split(*span));
        let passages: Vec<String> = pieces
            .filter(|piece| pages.page_at(piece.start) == Some(page))
            .map(|piece| piece.of(&text).into())
            .collect();
        self.draw_page(&self.original_file(of)?, page, &passages).await
    }
}
