//! How each sentence of an answer stands to its sources.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{SnapshotId, SourceId, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SentenceCheck {
    /// The index of a sentence or table row in the answer's tree.
    pub index: usize,
    pub text: String,
    pub sources: Vec<SourceId>,
    pub verdict: Verdict,
    pub flags: Vec<Flag>,
    pub method: Method,
    /// The closest passage of each cited source, the closest of all first.
    pub evidence: Vec<Evidence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Evidence {
    pub source: SourceId,
    pub snapshot: SnapshotId,
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Supported,
    Partial,
    Unsupported,
    Uncited,
    Unchecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    NoSuchSource,
    SnippetOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Text,
}
