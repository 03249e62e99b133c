//! Deep research: what is recorded of it, how it is shown, and how the user steers it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::library::Scope;
use crate::parts::Progress;
use crate::record::CallId;
use crate::{Evidence, Problem, SourceId};

/// Counts from 1 in each turn.
pub type BranchId = u32;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Plan {
    /// At most 12, of which blank ones are left out.
    pub questions: Vec<String>,
    pub minutes: u32,
    pub tokens: u64,
    #[serde(default)]
    #[ts(optional, as = "Option<Length>")]
    pub length: Length,
    /// Who the report is for, in the user's words. It may be empty.
    #[serde(default)]
    #[ts(optional, as = "Option<String>")]
    pub audience: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Length {
    Short,
    #[default]
    Standard,
    Long,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Steer {
    /// Records the plan as the user has edited it so far.
    Keep {
        plan: Plan,
    },
    Start {
        plan: Plan,
    },
    Instruct {
        text: String,
    },
    Drop {
        branch: BranchId,
    },
    WriteNow,
}

/// The record of a run, apart from what its branches did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Milestone {
    Begun {
        scope: Scope,
        offline: bool,
        model: Option<String>,
    },
    Proposed {
        plan: Plan,
    },
    Started {
        plan: Plan,
    },
    Instructed {
        text: String,
    },
    /// An instruction that came after the report was written.
    InstructedLate {
        text: String,
    },
    /// A branch, which may not have begun yet.
    Opened {
        branch: BranchId,
        task: Task,
        question: String,
    },
    Dropped {
        branch: BranchId,
    },
    Reached {
        phase: Phase,
    },
    CutShort {
        limit: Limit,
    },
    CrossChecked {
        findings: Vec<Finding>,
    },
    Saved {
        path: String,
    },
    /// The turn goes on after its end, or after its process died.
    Resumed,
}

/// What a branch is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Plan,
    Investigate,
    FindGaps,
    FillGap,
    CrossCheck,
    Write,
}

/// Its words are `phase-NAME`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Planning,
    /// Nothing more happens until [`Steer::Start`].
    AwaitingPlan,
    Investigating,
    FillingGaps,
    CrossChecking,
    Writing,
    Done,
}

/// Why the searching ended early. Its words are `limit-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    User,
    Time,
    Tokens,
}

/// A sentence that was found in its source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Finding {
    pub branch: BranchId,
    pub text: String,
    pub evidence: Vec<Evidence>,
    /// The sources that say so. Each group counts once: it is the copies of one article, or the pages of one site.
    pub support: Vec<Vec<SourceId>>,
    /// Passages of other sources that say otherwise.
    pub conflicts: Vec<Evidence>,
    /// A short report had no room for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(optional, as = "Option<bool>")]
    pub is_left_out: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Research {
    pub phase: Phase,
    /// As proposed, and then as started.
    pub plan: Plan,
    /// The sub-questions, with those that were added to fill gaps.
    pub branches: Vec<Branch>,
    pub instructions: Vec<String>,
    /// These came too late for the report.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(optional, as = "Option<Vec<String>>")]
    pub late_instructions: Vec<String>,
    pub cut_short: Option<Limit>,
    /// The key findings, once they are cross-checked.
    pub findings: Vec<Finding>,
    /// Counts the report's sections.
    pub written: Progress,
    /// A path within the workspace.
    pub report: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Branch {
    pub id: BranchId,
    pub question: String,
    pub fills_gap: bool,
    pub status: BranchStatus,
    /// Those of the turn's calls that are this branch's.
    pub calls: Vec<CallId>,
    pub findings: usize,
    pub error: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BranchStatus {
    /// Also one that was cut short, or whose turn has ended before it.
    Waiting,
    Running,
    Done,
    Dropped,
    Failed,
}
