//! How each sentence of an answer stands to its sources.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Place, SnapshotId, SourceId, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SentenceCheck {
    /// The index of a sentence or table row in the answer's tree.
    pub index: usize,
    pub text: String,
    /// What it cites now.
    pub sources: Vec<SourceId>,
    /// What the model had cited, if the check added or corrected the citations.
    pub written: Option<Vec<SourceId>>,
    /// False for what is left in peace: a transition, a question, an opinion, or any line of an answer that used no source.
    pub is_claim: bool,
    pub verdict: Verdict,
    pub flags: Vec<Flag>,
    /// The words behind the flags.
    pub differences: Vec<Difference>,
    pub method: Method,
    /// The closest passage of each cited source, the closest of all first.
    pub evidence: Vec<Evidence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Difference {
    pub flag: Flag,
    /// Part of the sentence's text; for `assumed`, a computation's input; for `unopened_link`, the address.
    pub claim: String,
    /// For a conflict, the part of a passage that says otherwise.
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Evidence {
    pub source: SourceId,
    pub snapshot: SnapshotId,
    pub span: Span,
    pub text: String,
    /// Where the passage begins, in a source that has pages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub page: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub place: Option<Place>,
}

/// Its words are `verdict-NAME`. They say what was found in the source, never what is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Supported,
    Partial,
    Unsupported,
    Uncited,
    Unchecked,
}

/// Its words are `flag-NAME`, with a [`Difference`]'s `$claim` and `$source` where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Conflict,
    /// A number or a date.
    Number,
    Quote,
    Name,
    Assumed,
    NoSuchSource,
    UnopenedLink,
    SnippetOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Text,
    Local,
    Model,
}

impl SentenceCheck {
    /// Whether the reader should be shown a mark. A snippet alone is told on request, and marks nothing.
    pub fn is_marked(&self) -> bool {
        self.is_claim && self.verdict != Verdict::Supported || self.flags.iter().any(|flag| *flag != Flag::SnippetOnly)
    }
}
