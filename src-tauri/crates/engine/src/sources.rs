//! Texts for the viewer: a stored source or a document of the library, and the file that it was read from.

use std::path::{Path, PathBuf};

use footnote_library::Stored;
use footnote_protocol::library::{DocumentId, DocumentView, Original, PageImage, TextOf};
use footnote_protocol::window::SnapshotView;
use footnote_protocol::{FileProblem, Pagination, Result, Snapshot, SnapshotId, Source, SourceKind, Span, text_parts};
use footnote_reader::{Document, Passage};
use footnote_services::documents::path_in_identity;

use crate::engine::Engine;

/// The system would show these, and not run them.
const OPENED: [&str; 21] = [
    "pdf", "docx", "pptx", "odt", "odp", "xlsx", "xls", "ods", "epub", "html", "htm", "md", "markdown", "txt", "csv",
    "tsv", "png", "jpg", "jpeg", "gif", "webp",
];

impl Engine {
    /// Returns the main text of a file or of an address.
    pub async fn read(&self, input: &str, password: Option<&str>) -> Result<Document> {
        if input.contains("://") {
            self.web.read_typed(input, password).await
        } else {
            self.documents.read_file(Path::new(input), password).await
        }
    }

    pub fn snapshot(&self, session: &str, snapshot: SnapshotId, highlights: &[Span]) -> Result<SnapshotView> {
        let stored = self.sessions.history.snapshot(session, snapshot)?;
        let source = Source {
            id: stored.source,
            kind: stored.kind,
            title: stored.title,
            url: stored.url,
            published: stored.published,
            author: stored.author,
            doi: stored.doi,
            picture: stored.picture,
            work: stored.work,
            snapshot,
        };
        Ok(SnapshotView {
            source,
            taken: stored.taken,
            hash: stored.hash,
            parts: text_parts(&stored.text, highlights, &stored.pages, &stored.outline),
            original: self.original(&TextOf::Snapshot { session: session.into(), snapshot }, &stored.pages),
        })
    }

    pub async fn open_document(&self, id: DocumentId, highlights: &[Span]) -> Result<DocumentView> {
        let Stored { document, text, pages, outline, .. } = self.library.stored(id).await?;
        let original = self.original(&TextOf::Library { document: id }, &pages);
        Ok(DocumentView { document, parts: text_parts(&text, highlights, &pages, &outline), original })
    }

    fn original(&self, of: &TextOf, pages: &Pagination) -> Option<Original> {
        let path = self.original_file(of).ok()?;
        Some(Original { name: path.file_name()?.to_string_lossy().into(), pages: pages.0.len() })
    }

    /// Returns an attachment's copy, or the library's file for as long as it has the same text.
    fn original_file(&self, of: &TextOf) -> Result<PathBuf> {
        let (session, snapshot) = match of {
            TextOf::Library { document } => return self.library.file_of(*document),
            TextOf::Snapshot { session, snapshot } => (session, self.sessions.history.snapshot(session, *snapshot)?),
        };
        let file = if let Some(path) = snapshot.file {
            let workspace = self.sessions.history.workspace(session)?;
            workspace.read(&path).is_ok().then(|| workspace.path().join(path))
        } else if snapshot.kind == SourceKind::Document {
            self.library_file(session, &snapshot)?
        } else {
            None
        };
        file.ok_or(FileProblem::OriginalGone { name: snapshot.title }.into())
    }

    /// A newer reader may give another text for the file that was cited, so an unchanged file counts too.
    fn library_file(&self, session: &str, snapshot: &Snapshot) -> Result<Option<PathBuf>> {
        let identity = self.sessions.history.identity(session, snapshot.source)?.unwrap_or_default();
        match (self.library.file_with(&snapshot.hash)?, path_in_identity(&identity)) {
            (None, Some(path)) if self.library.is_in_use() => self.library.file_unchanged_since(path, snapshot.taken),
            (found, _) => Ok(found),
        }
    }

    /// Returns the whole path of an original that the system may be asked to open.
    pub fn openable_original(&self, of: &TextOf) -> Result<PathBuf> {
        let path = self.original_file(of)?;
        let is_safe =
            path.extension().is_some_and(|ending| OPENED.iter().any(|known| ending.eq_ignore_ascii_case(known)));
        // A session may have been imported, and a browser would run a page's scripts.
        let is_strange_page = path.starts_with(self.data_folder())
            && path.extension().is_some_and(|ending| ending.to_string_lossy().to_lowercase().starts_with("htm"));
        if is_safe && !is_strange_page {
            Ok(path)
        } else {
            Err(FileProblem::NotOpened { path: path.display().to_string() }.into())
        }
    }

    pub async fn original_page(&self, of: &TextOf, page: usize, highlights: &[Span]) -> Result<PageImage> {
        let (text, pages) = match of {
            TextOf::Library { document } => {
                self.library.stored(*document).await.map(|Stored { text, pages, .. }| (text, pages))?
            }
            TextOf::Snapshot { session, snapshot } => {
                self.sessions.history.snapshot(session, *snapshot).map(|Snapshot { text, pages, .. }| (text, pages))?
            }
        };
        let pieces = highlights.iter().flat_map(|span| pages.split(*span));
        let passages = pieces
            .filter(|piece| pages.page_at(piece.start) == Some(page))
            .map(|piece| Passage::at(piece, &text))
            .collect();
        self.documents.draw_page(&self.original_file(of)?, page, passages).await
    }
}
