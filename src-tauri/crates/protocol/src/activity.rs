use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;

/// Something worth a line in the timeline. Its words are `activity-CODE` in `locales/LANGUAGE/engine.ftl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, strum::VariantNames)]
#[serde(tag = "code", content = "params", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Activity {
    ReadingPages {
        count: usize,
    },
    /// `service` is a name as people know it, such as "DuckDuckGo".
    ServiceAnswered {
        service: String,
        count: usize,
    },
    ServiceRemembered {
        service: String,
        count: usize,
    },
    ServiceSlow {
        service: String,
    },
    ServiceFailed {
        cause: Problem,
    },
    ServiceResting {
        cause: Problem,
    },
    PageSkipped {
        url: String,
        cause: Problem,
    },
    Retrying {
        seconds: u64,
        attempt: u32,
        cause: Problem,
    },
    /// The call waits for the user. It is the call's last note until they answer.
    ApprovalNeeded {
        url: String,
    },
    Approved,
    Denied,
    FromRecord,
    OutOfSteps {
        limit: u32,
    },
    AnswerCutShort,
    Judging {
        count: usize,
    },
    JudgeFailed {
        cause: Problem,
    },
    Repairing {
        count: usize,
    },
    RepairFailed {
        cause: Problem,
    },
    Checked {
        found: usize,
        total: usize,
    },
    NoSourceUsed,
}
