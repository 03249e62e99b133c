//! An answer as a typed tree. The checker, the window and the exports all walk it, and none of them sees markup.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::SourceId;

/// Headings have numbers of their own, since stored verdicts count only sentences and rows.
pub const FIRST_HEADING: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Block {
    Paragraph {
        sentences: Vec<Sentence>,
    },
    Heading {
        /// A heading with a figure is checked as a sentence is. Headings are counted from [`FIRST_HEADING`].
        index: usize,
        level: u8,
        content: Vec<Inline>,
    },
    /// `start` is the first number of a numbered list.
    List {
        start: Option<usize>,
        items: Vec<ListItem>,
    },
    Quote {
        blocks: Vec<Block>,
    },
    Code {
        language: String,
        text: String,
    },
    Formula {
        tex: String,
    },
    Table {
        align: Vec<Align>,
        head: Vec<Vec<Inline>>,
        rows: Vec<Row>,
    },
    Rule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ListItem {
    /// Set in a task list.
    pub checked: Option<bool>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    Left,
    Center,
    Right,
}

/// A sentence with the citations and the space that follow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Sentence {
    /// Sentences and table rows are counted together, from 0, through the whole answer.
    pub index: usize,
    pub content: Vec<Inline>,
}

/// A table row, which is checked as one sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Row {
    pub index: usize,
    pub cells: Vec<Vec<Inline>>,
}

/// Inline content is flat, with styles on each run, so that a sentence can end in the middle of an emphasis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Inline {
    Text {
        text: String,
        style: Style,
    },
    Formula {
        tex: String,
        display: bool,
    },
    /// The source may not exist: the number is the model's.
    Citation {
        source: SourceId,
    },
    Break,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub strike: bool,
    pub code: bool,
    /// Always an http or https address.
    pub link: Option<String>,
    /// Only an export has such runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cite: Option<Cite>,
}

/// How a run is set that a citation style has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Cite {
    Level,
    Raised,
}
