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
    /// The closest passage of each cited source, the closest of all first. A marked sentence that cites nothing has the
    /// closest passage of any source.
    pub evidence: Vec<Evidence>,
    /// Why the sentence needs no source, where that is worth telling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub aside: Option<Aside>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(optional, as = "Option<Vec<Derivation>>")]
    pub derivations: Vec<Derivation>,
}

/// Its words are `aside-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Aside {
    /// It is drawn from other sentences of the answer.
    Conclusion,
    /// The answer says openly that it assumes this.
    Assumption,
    /// It gives a textbook constant.
    CommonKnowledge,
}

/// A figure that no source has, and that the check worked out again from cited figures. Its words are `derivation`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Derivation {
    /// Part of the sentence's text.
    pub claim: String,
    /// Such as "1957 − 1793".
    pub formula: String,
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
    /// If the passage is a table's row: the cells that the sentence is about. Some may be in other rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(optional, as = "Option<Vec<CitedCell>>")]
    pub cells: Vec<CitedCell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct CitedCell {
    pub span: Span,
    pub text: String,
    /// The row's label. It is empty if the row has none.
    pub row: String,
    /// The column's header.
    pub column: String,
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
    /// Its words and figures are in the source, and nothing has read it for meaning. Its verdict is `unchecked`.
    WordsMatch,
    /// Its verdict is the word of the export that it came from.
    Imported,
    /// It cites a picture that its writer saw, and the picture's text does not have it. Its verdict is `unchecked`.
    FromPicture,
}

impl Flag {
    /// A quiet flag is told on request, and marks nothing.
    pub fn is_quiet(self) -> bool {
        matches!(self, Self::SnippetOnly | Self::WordsMatch | Self::Imported)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Text,
    Local,
    Model,
}

impl SentenceCheck {
    /// A claim that nothing has been compared with yet.
    pub fn new(index: usize, text: String, sources: Vec<SourceId>) -> Self {
        Self {
            index,
            text,
            sources,
            written: None,
            is_claim: true,
            verdict: Verdict::Unchecked,
            flags: Vec::new(),
            differences: Vec::new(),
            method: Method::Text,
            evidence: Vec::new(),
            aside: None,
            derivations: Vec::new(),
        }
    }

    /// Whether it was found in its source, or has its source's words and has not been read.
    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Supported || self.flags.contains(&Flag::WordsMatch)
    }

    /// Whether the reader should be shown a mark.
    pub fn is_marked(&self) -> bool {
        self.is_claim && !self.has_passed() || self.flags.iter().any(|flag| !flag.is_quiet())
    }
}
