//! What tools learned, and which parts of it were shown.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{DocumentTable, Work};

/// The number in a citation. It counts from 1 in each session and never changes.
pub type SourceId = u32;
/// Counts from 1 in each session.
pub type SnapshotId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::IntoStaticStr, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SourceKind {
    Page,
    /// A search engine's summary of a page that was not opened.
    Snippet,
    Document,
    Table,
    Computation,
    /// Its text is what was found in the picture, and may be empty.
    Picture,
}

/// A source as its best snapshot describes it: the newest, with a page before any snippet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Source {
    pub id: SourceId,
    pub kind: SourceKind,
    pub title: String,
    pub url: Option<String>,
    /// As the page spells it.
    pub published: Option<String>,
    pub author: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub doi: Option<String>,
    /// The id of the stored picture, if the source is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub work: Option<Box<Work>>,
    pub snapshot: SnapshotId,
}

/// The whole text of a source at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub id: SnapshotId,
    pub source: SourceId,
    pub kind: SourceKind,
    pub title: String,
    pub url: Option<String>,
    pub published: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    pub taken: Timestamp,
    /// SHA-256 of `text`, in hex.
    pub hash: String,
    pub text: String,
    /// The addresses that the page links to, which may be opened without approval.
    pub links: Vec<String>,
    #[serde(default, skip_serializing_if = "Pagination::is_empty")]
    pub pages: Pagination,
    #[serde(default, skip_serializing_if = "Outline::is_empty")]
    pub outline: Outline,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<DocumentTable>,
    /// The id of the stored picture, if the source is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doi: Option<String>,
    /// An attachment's copy, as a path within the workspace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What a list of references needs, beyond the fields above.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<Box<Work>>,
}

/// Where in a text each of its pages begins, in UTF-8 bytes. Empty for a text that has no pages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pagination(pub Vec<usize>);

impl Pagination {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Counts from 1, as a PDF viewer does. A blank page begins where the next one does, and holds no position.
    pub fn page_at(&self, position: usize) -> Option<usize> {
        Some(self.0.partition_point(|&start| start <= position)).filter(|&page| page > 0)
    }

    /// `span` cut wherever a page begins.
    pub fn split(&self, span: Span) -> impl Iterator<Item = Span> {
        let first = self.0.partition_point(|&start| start <= span.start);
        let ends = self.0[first..].iter().copied().take_while(move |&start| start < span.end).chain([span.end]);
        let pieces = ends.scan(span.start, |start, end| Some(Span { start: std::mem::replace(start, end), end }));
        pieces.filter(|piece| piece.start < piece.end)
    }
}

/// A range of a snapshot's text, in UTF-8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// Empty if the span is not of this text, since a span may come from an edited database.
    pub fn of(self, text: &str) -> &str {
        text.get(self.start..self.end).unwrap_or_default()
    }

    /// The same without white space at either end. A blank span becomes an empty one.
    pub fn trimmed(self, text: &str) -> Self {
        let rest = self.of(text).trim_start();
        let start = if rest.is_empty() { self.start } else { self.end - rest.len() };
        Self { start, end: start + rest.trim_end().len() }
    }

    pub fn lines(self, text: &str) -> impl Iterator<Item = Self> {
        self.of(text).split('\n').scan(self.start, |next, line| {
            let start = std::mem::replace(next, *next + line.len() + 1);
            Some(Self { start, end: start + line.len() })
        })
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// The passages of one snapshot that the writer of an answer was shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Excerpt {
    pub source: SourceId,
    pub snapshot: SnapshotId,
    pub spans: Vec<Span>,
}

impl Excerpt {
    /// Whether some of `text` was not shown.
    pub fn is_part_of(&self, text: &str) -> bool {
        self.spans.iter().map(|span| span.of(text).len()).sum::<usize>() < text.trim().len()
    }
}

/// A part of a document that has no pages. Its words are `place-TYPE`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Place {
    Slide { number: usize },
    Sheet { name: String },
    Heading { text: String },
}

/// Where in a text each of its places begins, in UTF-8 bytes and in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline(pub Vec<(usize, Place)>);

impl Outline {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn place_at(&self, position: usize) -> Option<&Place> {
        self.0[..self.0.partition_point(|(start, _)| *start <= position)].last().map(|(_, place)| place)
    }

    pub fn starts(&self) -> Pagination {
        Pagination(self.0.iter().map(|(start, _)| *start).collect())
    }
}
