//! The user's own documents, as the front ends show them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::parts::Progress;
use crate::project::ProjectView;
use crate::window::TextPart;
use crate::{Place, Problem, SessionId, SnapshotId, Span, Work};

/// It stays the same when the file is changed or renamed.
pub type DocumentId = u32;

/// Where a question's answer may be looked for. Attachments are always used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    #[default]
    Both,
    Web,
    Library,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct LibraryView {
    pub roots: Vec<Root>,
    /// Those whose text is in the index.
    pub documents: usize,
    pub unread: usize,
    /// None when nothing is being done.
    pub indexing: Option<Indexing>,
    /// Why the last indexing ended early.
    pub problem: Option<Problem>,
    /// Tesseract is installed and not switched off.
    pub has_ocr: bool,
    pub projects: Vec<ProjectView>,
}

/// A file, a folder or a file of references that the user added.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Root {
    pub path: String,
    pub is_folder: bool,
    /// As on a disk that is not plugged in. Its text stays in the index.
    pub is_missing: bool,
    pub documents: usize,
    pub unread: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "stage", rename_all = "snake_case")]
pub enum Indexing {
    /// Counts files.
    Reading { progress: Progress, file: String },
    /// Counts passages. Search by keyword works already.
    Embedding { progress: Progress },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LibraryDocument {
    pub id: DocumentId,
    /// For a record with no file, this is `record:` and its id.
    pub path: String,
    pub title: String,
    pub author: Option<String>,
    /// YYYY-MM-DD, or only the year.
    pub published: Option<String>,
    pub doi: Option<String>,
    /// 0 if it has none.
    pub pages: usize,
    /// Why it could not be read.
    pub problem: Option<Problem>,
    pub work: Box<Work>,
    /// In a list: the user has unticked it, so no question uses it.
    pub is_left_out: bool,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Listing {
    /// Words that must all be in the title, the authors, the year or the path.
    pub filter: String,
    pub only_unread: bool,
    pub offset: usize,
    pub limit: usize,
    #[serde(default)]
    #[ts(optional, as = "Option<Order>")]
    pub order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    #[default]
    Title,
    Author,
    /// The newest first.
    Year,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Listed {
    pub documents: Vec<LibraryDocument>,
    /// All that match, and how many of those could not be read.
    pub total: usize,
    pub unread: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LibraryHit {
    pub document: LibraryDocument,
    pub span: Span,
    pub page: Option<usize>,
    pub place: Option<Place>,
    /// The passage, with the query's words highlighted.
    pub parts: Vec<TextPart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct DocumentView {
    pub document: LibraryDocument,
    pub parts: Vec<TextPart>,
    pub original: Option<Original>,
}

/// The file that a text was read from, if it is still there and unchanged.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Original {
    pub name: String,
    /// Of a PDF, whose pages can be drawn. Otherwise 0.
    pub pages: usize,
}

/// A text that may have an [`Original`].
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TextOf {
    Snapshot { session: SessionId, snapshot: SnapshotId },
    Library { document: DocumentId },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PageImage {
    /// A `data:` address.
    pub image: String,
    pub width: u32,
    pub height: u32,
    /// Over the highlighted words, line by line. Empty if they could not be placed, as on a scan.
    pub marks: Vec<Rectangle>,
}

/// In fractions of the page's width and height, from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Rectangle {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}
