//! The pieces that a document is made of. Each format only spells them.

use std::collections::BTreeMap;

use footnote_protocol::{Block, Inline, SentenceCheck};

use crate::paper::Image;

pub enum Part {
    /// A report's title, or a turn's question. `byline` has its date.
    Title {
        text: String,
        byline: String,
        is_report: bool,
    },
    /// The rest of a long question.
    Question(String),
    /// A line in our own words.
    Aside(String),
    Prose(Prose),
    /// The caption comes first.
    Table {
        caption: Caption,
        table: Prose,
    },
    Chart {
        caption: Caption,
        svg: String,
    },
    Picture {
        caption: Caption,
        image: Image,
    },
    /// The references or the notes of a citation style.
    Listing {
        heading: String,
        entries: Vec<Entry>,
    },
}

#[derive(Clone, Default)]
pub struct Prose {
    /// No heading among them is of the first level, which is the titles'.
    pub blocks: Vec<Block>,
    /// By the index of a sentence or row.
    pub checks: BTreeMap<usize, SentenceCheck>,
}

pub struct Caption {
    /// The word for a figure or a table.
    pub label: String,
    pub number: usize,
    pub text: String,
}

impl Caption {
    pub fn line(&self) -> String {
        format!("{} {}. {}", self.label, self.number, self.text)
    }
}

pub struct Entry {
    /// Such as "[1]". It is empty in a style that has no numbers.
    pub label: String,
    pub content: Vec<Inline>,
    pub passages: Vec<String>,
}
