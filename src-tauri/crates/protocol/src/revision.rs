//! A change to a report, an answer or a checked draft. Each one is a turn, whose answer is the whole new version.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::record::ItemId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Revision {
    /// The turn that holds the version to start from.
    pub base: ItemId,
    pub part: Part,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Part {
    Whole,
    /// Counts from 1. In a text with no headings, each paragraph is a section.
    Section {
        number: usize,
    },
    /// The heading that has this index, with all that is under it.
    Heading {
        index: usize,
    },
    /// Sentences, rows or headings, by their indexes. If they lie in several blocks, it is all of those blocks.
    Sentences {
        first: usize,
        last: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Change {
    /// The turn's question tells the model what to change.
    Instruct,
    /// The user's own Markdown takes the part's place.
    Edit {
        text: String,
    },
    FindSource,
    Correct,
    Remove,
    /// The base becomes the newest version again.
    Restore,
}

impl Change {
    pub fn needs_model(&self) -> bool {
        matches!(self, Self::Instruct | Self::Correct)
    }
}

/// What the front ends know of a turn that is a revision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Revised {
    /// The turn that holds the first version.
    pub original: ItemId,
    /// The first version is 1. It is None until the revision has made a version.
    pub number: Option<usize>,
    /// A revised report's file, as a path within the workspace.
    pub report: Option<String>,
}

/// A stretch of text in the comparison of two versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", content = "text", rename_all = "snake_case")]
pub enum Compared {
    Same(String),
    Removed(String),
    Added(String),
}
