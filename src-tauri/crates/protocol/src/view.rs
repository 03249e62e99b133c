//! A session as the front ends draw it. A live turn and a reopened one are the same [`Turn`].

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::grid::GridRow;
use crate::project::ProjectId;
use crate::record::{CallId, CallStatus, ItemId, Job, Mode, Usage};
use crate::research::Research;
use crate::revision::Revised;
use crate::{Activity, Block, Excerpt, Exhibit, Problem, SentenceCheck, Source};

pub type SessionId = String;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// The turn as it now stands, with all of the session's sources. It ends any draft.
    Turn { session: SessionId, turn: Box<Turn>, sources: Vec<Source> },
    /// A turn that has ended, with its later verdicts. Newer turns may follow it by now, and they stay as they are.
    Verdicts { session: SessionId, turn: Box<Turn> },
    /// A row of the session's grid has new cells. `done` of the `total` rows that were to be read are finished.
    GridRow { session: SessionId, row: GridRow, done: usize, total: usize },
    /// The reply that is streaming: keep the draft's first `keep` blocks and put `blocks` after them.
    Draft {
        session: SessionId,
        turn: ItemId,
        keep: usize,
        blocks: Vec<Block>,
        /// The Markdown that arrived since the last event.
        text: String,
        /// The reasoning that arrived since the last event.
        reasoning: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SessionSummary {
    pub session: SessionId,
    pub title: String,
    #[ts(type = "string")]
    pub created: Timestamp,
    #[ts(type = "string")]
    pub updated: Timestamp,
    pub pinned: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub project: Option<ProjectId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Session {
    pub session: SessionId,
    pub title: String,
    pub turns: Vec<Turn>,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Turn {
    pub id: ItemId,
    /// The turn before this one. Any other turn that followed it is on another branch.
    pub previous: Option<ItemId>,
    /// If the question was edited or asked again: the turns that stand in this place, this one among them, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(optional, as = "Option<Vec<ItemId>>")]
    pub versions: Vec<ItemId>,
    pub question: String,
    #[ts(type = "string")]
    pub asked: Timestamp,
    pub attachments: Vec<Excerpt>,
    /// Attachments that are no source, as paths within the workspace.
    pub unread_files: Vec<String>,
    #[serde(skip_serializing_if = "Job::is_answer")]
    #[ts(optional, as = "Option<Job>")]
    pub job: Job,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub research: Option<Research>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub revision: Option<Revised>,
    /// It set the columns and rows of the session's grid.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(optional, as = "Option<bool>")]
    pub has_grid: bool,
    pub status: TurnStatus,
    pub steps: Vec<Step>,
    pub model: Option<String>,
    /// How the latest reply's model worked.
    pub mode: Option<Mode>,
    /// Markdown. A stopped or failed turn keeps what had arrived.
    pub answer: String,
    pub blocks: Vec<Block>,
    pub sentences: Vec<SentenceCheck>,
    /// The charts that the answer discusses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(optional, as = "Option<Vec<Figure>>")]
    pub figures: Vec<Figure>,
    /// The names of the calls' tables that the answer refers to. The others are only its working.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(optional, as = "Option<Vec<String>>")]
    pub referred_tables: Vec<String>,
    /// The turn has ended, and its sentences are still being read. Stop ends that too.
    pub is_checking: bool,
    /// The one line under the answer: `checked`, `read_from_pictures` or `no_source_used`.
    pub summary: Option<Activity>,
    /// The answer as it was before the model mended it.
    pub first_version: Option<Version>,
    pub error: Option<Problem>,
    pub usage: Usage,
    /// From the question to the latest item.
    pub ms: u64,
}

/// Where in an answer a chart belongs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Figure {
    /// The chart's own file, by which it is known.
    pub file: String,
    /// The position of the block that it follows.
    pub after: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Version {
    pub blocks: Vec<Block>,
    pub sentences: Vec<SentenceCheck>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TurnStatus {
    Running,
    Done,
    Stopped,
    Failed,
    /// The process died.
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Step {
    Reasoning {
        text: String,
    },
    /// What the model said on its way to a call.
    Remark {
        text: String,
    },
    Call(Box<CallStep>),
    Note {
        activity: Activity,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CallStep {
    pub id: CallId,
    pub tool: String,
    /// The main argument, which fills `$subject` in the message `tool-NAME`, or `tool-other`.
    pub subject: String,
    /// An object, empty if the model's were not JSON.
    #[ts(type = "Record<string, unknown>")]
    pub arguments: serde_json::Value,
    /// None while the call runs.
    pub status: Option<CallStatus>,
    pub notes: Vec<Activity>,
    pub ms: u64,
    /// The text that the model was given.
    pub result: String,
    pub excerpts: Vec<Excerpt>,
    /// What the call saved, as paths within the workspace.
    pub files: Vec<String>,
    pub exhibits: Vec<Exhibit>,
    pub error: Option<Problem>,
}

impl Turn {
    /// How much of the library the answer rests on, if it used any.
    pub fn library_coverage(&self) -> Option<&Activity> {
        self.steps.iter().find_map(|step| match step {
            Step::Note { activity: activity @ Activity::LibraryCovered { .. } } => Some(activity),
            _ => None,
        })
    }

    /// What it saved, as paths within the workspace.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        let report = self.research.iter().flat_map(|research| &research.report);
        let revised = self.revision.iter().flat_map(|revision| &revision.report);
        self.calls().flat_map(|call| &call.files).chain(report).chain(revised)
    }

    pub fn calls(&self) -> impl Iterator<Item = &CallStep> {
        self.steps.iter().filter_map(|step| match step {
            Step::Call(call) => Some(&**call),
            _ => None,
        })
    }
}
