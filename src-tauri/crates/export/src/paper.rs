//! All that a document is made from.

use std::collections::{BTreeMap, HashMap};

use footnote_protocol::table::Table;
use footnote_protocol::{Language, Source, SourceId, Turn};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::Value;

use crate::styles::CitationStyle;

/// Of a table that a call made, a document shows this many rows.
pub const SAMPLE_ROWS: u64 = 25;
pub(crate) const SVG: &str = "image/svg+xml";

pub struct Paper {
    pub title: String,
    /// That of our own words in it.
    pub language: Language,
    pub zone: TimeZone,
    pub turns: Vec<Turn>,
    /// Those that are not cited are left out of the document.
    pub sources: BTreeMap<SourceId, Reference>,
    /// By their ids.
    pub pictures: HashMap<String, Image>,
    /// By their names.
    pub tables: HashMap<String, TableSample>,
    pub detail: Detail,
    /// With none, a full document cites by Footnote's own numbers, and any other in its language's usual style.
    pub style: Option<CitationStyle>,
}

/// How much of the evidence a document shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// The text with its marks and references, as it is copied.
    Marked,
    /// A document to send.
    Clean,
}

pub struct Reference {
    pub source: Source,
    pub retrieved: Date,
    /// A computation's input and result.
    pub working: Option<String>,
}

#[derive(Clone)]
pub struct Image {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

pub struct TableSample {
    pub table: Table,
    pub rows: Vec<Vec<Value>>,
}

impl Paper {
    /// How many sentences did not pass the check.
    pub fn marked_sentences(&self) -> usize {
        self.turns.iter().flat_map(|turn| &turn.sentences).filter(|sentence| sentence.is_marked()).count()
    }

    pub(crate) fn say(&self, id: &str) -> String {
        self.language.say(id, &Value::Null)
    }

    pub(crate) fn language_tag(&self) -> &'static str {
        match self.language {
            Language::English => "en-US",
            Language::Chinese => "zh-CN",
        }
    }

    /// What stands in the place of a citation that the model made up.
    pub(crate) fn missing_source(&self, id: SourceId) -> String {
        format!("({id}: {})", self.say("export-no-such-source"))
    }
}

impl Image {
    pub(crate) fn extension(&self) -> &'static str {
        match self.media_type {
            SVG => "svg",
            other => other.trim_start_matches("image/"),
        }
    }
}
