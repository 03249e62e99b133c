//! The record: what happened in a session, item by item. Prompts, screens and exports are all derived from it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::grid::GridStep;
use crate::research::{BranchId, Milestone};
use crate::revision::Revision;
use crate::table::{Column, Reading, TableChange, TableNote};
use crate::{Activity, Excerpt, Exhibit, Problem, SentenceCheck, SessionId, Snapshot, SourceId};

/// Counts from 1 in each session.
pub type ItemId = u32;
/// Our own number for a call, unique in its session. Models reuse their ids.
pub type CallId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    /// Two items with one parent are a fork, as when a question is asked again.
    pub parent: Option<ItemId>,
    pub at: Timestamp,
    #[serde(flatten)]
    pub entry: Entry,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Question(Question),
    Reply(Reply),
    Note {
        call: Option<CallId>,
        activity: Activity,
    },
    Outcome(Outcome),
    /// About the reply before it. A later check of the same reply replaces it. The usage is the judge's.
    Check {
        sentences: Vec<SentenceCheck>,
        usage: Usage,
    },
    /// Asks the model to mend its answer, which opens the turn again if it has ended. The reply stands only if a check
    /// follows it.
    Repair {
        request: String,
    },
    /// A check that finished after its turn did. It hangs from the turn's end, and nothing hangs from it.
    LateCheck {
        sentences: Vec<SentenceCheck>,
        #[serde(default)]
        usage: Usage,
        /// What kept a reader from reading.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        notes: Vec<Activity>,
    },
    /// The user went back to the branch that ends at this item's parent. Nothing hangs from it.
    Shown,
    /// The user changed one of the session's tables. All branches share the tables, so this item is part of no turn,
    /// and nothing hangs from it. Its parent is the end of the branch that was shown.
    TableChanged {
        table: String,
        change: TableChange,
    },
    Research(Milestone),
    Grid(GridStep),
    /// What one branch of a research did. Its entries make up a small turn of their own.
    Branch {
        branch: BranchId,
        entry: Box<Entry>,
    },
    End(Ending),
}

/// Opens a turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// The user's date and zone. It is here and not in the system prompt, which must not change between turns.
    pub today: String,
    pub attachments: Vec<Excerpt>,
    /// The attachments' passages as the model is given them, or a draft that came as a file.
    pub attached_text: String,
    /// Attachments that are no source, since they could not be read as text. Paths are within the workspace.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread_files: Vec<String>,
    #[serde(default, skip_serializing_if = "Job::is_answer")]
    pub job: Job,
    #[serde(default, skip_serializing_if = "Effort::is_standard")]
    pub effort: Effort,
    /// The model that it was put to, which no reply names if the model never answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<Revision>,
    /// The standing instructions of the session's project, as they were then.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub instructions: String,
}

/// What a turn is to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    #[default]
    Answer,
    Research,
    /// The turn's answer is the user's own text, with its marks.
    CheckDraft,
    /// The turn's answer is a new version of an earlier one.
    Revise,
    /// The turn fills the session's grid.
    Grid,
}

impl Job {
    pub fn is_answer(&self) -> bool {
        *self == Self::Answer
    }
}

/// How thorough an answer should be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    Quick,
    #[default]
    Standard,
    Thorough,
}

impl Effort {
    pub fn is_standard(&self) -> bool {
        *self == Self::Standard
    }
}

/// One step: what the model said and asked for. The answer is a turn's last reply, if it has no calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// None when the app wrote the reply itself.
    pub model: Option<String>,
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<Call>,
    pub usage: Usage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thought: Option<Thought>,
    /// The sources that the model saw as pictures when it wrote this.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures_seen: Vec<SourceId>,
}

/// How a model was put to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// It calls tools.
    Native,
    /// Its server holds each reply to one call or an answer.
    Schema,
    /// The app searches or calculates, and it only writes.
    Pipeline,
}

/// Reasoning in the provider's own form, often signed or encrypted. It goes back untouched, and to nobody else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    /// The protocol, address and model that wrote it.
    pub author: String,
    /// A digest of the request that it answered, for providers that bind a signature to all that precedes it.
    pub prefix: String,
    pub data: serde_json::Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub id: CallId,
    /// The id that pairs the call with its result on the wire.
    pub wire_id: String,
    pub tool: String,
    /// As the model wrote them, so possibly not JSON.
    pub arguments: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub call: CallId,
    pub status: CallStatus,
    pub ms: u64,
    /// Exactly what the model is given.
    pub text: String,
    pub excerpts: Vec<Excerpt>,
    pub error: Option<Problem>,
    /// What the call saved, as paths within the workspace.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exhibits: Vec<Exhibit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CallStatus {
    Ok,
    /// The tool ran and failed, timed out or panicked.
    Failed,
    /// The tool was never run.
    Refused,
    Stopped,
}

/// Closes a turn. A turn without one is running or, if nobody holds the session's lock, interrupted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Ending {
    Done,
    Stopped,
    Failed { error: Problem },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// The part of the input that the provider read from its cache.
    #[serde(default, skip_serializing_if = "is_zero")]
    #[ts(optional, as = "Option<u64>")]
    pub cached_tokens: u64,
    /// In millionths of the user's currency. It is 0 if the model has no price.
    #[serde(default, skip_serializing_if = "is_zero")]
    #[ts(optional, as = "Option<u64>")]
    pub cost_millionths: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, more: Self) {
        self.input_tokens = self.input_tokens.saturating_add(more.input_tokens);
        self.output_tokens = self.output_tokens.saturating_add(more.output_tokens);
        self.cached_tokens = self.cached_tokens.saturating_add(more.cached_tokens);
        self.cost_millionths = self.cost_millionths.saturating_add(more.cost_millionths);
    }
}

/// A whole session, every branch included, as the JSON export holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Archive {
    pub format: String,
    pub version: u32,
    pub session: SessionId,
    pub title: String,
    /// The branch that is shown leads from the last item that is no late check or table change back through its
    /// parents, less any [`Entry::Shown`].
    pub items: Vec<Item>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
    pub snapshots: Vec<Snapshot>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<ArchivedBytes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<ArchivedTable>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<ArchivedFile>,
    /// The files and tables that were too large to include.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
}

/// Every session, in one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backup<Session = Archive> {
    pub format: String,
    pub version: u32,
    pub sessions: Vec<Session>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArchivedBytes {
    /// SHA-256 of the bytes, in hex. It is a picture's id.
    pub hash: String,
    pub base64: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArchivedFile {
    /// Within the workspace.
    pub path: String,
    #[serde(flatten)]
    pub content: ArchivedBytes,
}

/// Rows and not a database file, so that importing opens nothing that a stranger made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArchivedTable {
    pub name: String,
    /// No two tables of an archive have the same.
    pub origin: String,
    pub meaning: String,
    /// Those to be credited for its data.
    pub providers: Vec<String>,
    /// A result's notes on the odd cells of the tables that it read. Its rows do not show them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<TableNote>,
    pub reading: Reading,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<serde_json::Value>>,
}
