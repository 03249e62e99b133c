//! What is asked of all sessions at once: a search, the activity, and the room that they take.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::record::{ItemId, Job};
use crate::window::TextPart;
use crate::{SessionId, SnapshotId, SourceId, Span};

/// A session in which a search found its words.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FoundSession {
    pub session: SessionId,
    pub title: String,
    #[ts(type = "string")]
    pub created: Timestamp,
    #[ts(type = "string")]
    pub updated: Timestamp,
    pub pinned: bool,
    /// The title, cut at the edges of the words that were found in it.
    pub title_parts: Vec<TextPart>,
    /// At most three. None if only the title holds the words.
    pub matches: Vec<Match>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Match {
    pub place: MatchPlace,
    /// A line's worth of the text, cut at the edges of the words that were found.
    pub parts: Vec<TextPart>,
}

/// A turn may be on a branch that is not shown.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "in", rename_all = "snake_case")]
pub enum MatchPlace {
    Question { turn: ItemId },
    Answer { turn: ItemId },
    Source { source: SourceId, snapshot: SnapshotId, title: String, highlights: Vec<Span> },
}

/// What is in a session's question box.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct UnsentQuestion {
    /// None is the session that is not begun yet.
    pub session: Option<SessionId>,
    pub text: String,
    pub attachments: Vec<PathBuf>,
    pub job: Job,
}

/// The most used first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ActivityView {
    pub questions: u64,
    pub tools: Vec<Tally>,
    pub models: Vec<Tally>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Tally {
    pub name: String,
    pub calls: u64,
    /// Of the calls. A tool's include the refused ones, and a model's those that were tried again.
    pub failures: u64,
    pub total_ms: u64,
    pub longest_ms: u64,
    /// A tool's are an estimate of the arguments that a model wrote for it.
    pub input_tokens: u64,
    /// A tool's are an estimate of the text that it gave a model.
    pub output_tokens: u64,
}

/// The size of the data folder, in bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Storage {
    pub path: String,
    /// Sessions, with their snapshots, tables and files.
    pub sessions: u64,
    pub library: u64,
    /// Models, Python and the other optional parts.
    pub parts: u64,
    /// Logs, caches and settings.
    pub other: u64,
}

/// One day's automatic copy of the history.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct HistoryCopy {
    /// As YYYY-MM-DD.
    pub day: String,
    pub sessions: usize,
    /// This many of them are not in the history, and can be restored.
    pub missing: usize,
}

/// What an import did, as the window shows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ImportSummary {
    /// The file's sessions that are here now, even those that were here already.
    pub sessions: Vec<SessionId>,
    /// This many of them are new or have grown.
    pub changed: usize,
}
