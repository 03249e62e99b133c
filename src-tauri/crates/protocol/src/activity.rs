use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;
use crate::table::TableNote;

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
    Rendering,
    ReadingScan,
    /// The model could not be shown the pictures among the sources.
    PicturesNotSeen,
    KeptUnread {
        cause: Problem,
    },
    TableRead {
        table: String,
        note: TableNote,
    },
    StartingSearxng,
    StartingModel,
    /// The server says that the model cannot call tools, or the model has shown it.
    UsingSchema,
    UsingPipeline,
    /// Older results or turns were left out of the prompt.
    ContextTrimmed,
    AskingAgain {
        cause: Problem,
    },
    Retrying {
        seconds: u64,
        attempt: u32,
        cause: Problem,
    },
    /// With a code that begins with `approval`, the call waits for the user. It is its last note until they answer.
    ApprovalNeeded {
        url: String,
    },
    ApprovalToSend {
        method: String,
        url: String,
        /// The headers and the body.
        content: String,
    },
    ApprovalToType {
        url: String,
        text: String,
    },
    ApprovalToUse {
        server: String,
        tool: String,
        description: String,
        /// As JSON.
        arguments: String,
    },
    /// The queries for a draft's claims, one on each line.
    ApprovalToSearch {
        queries: String,
    },
    /// A model asks for a grid that would cost much.
    ApprovalToFill {
        documents: usize,
        tokens: u64,
    },
    /// A query that carries `words` from private material.
    ApprovalToQuery {
        query: String,
        words: String,
    },
    /// For the rest of the session, no query needs approval.
    QueriesAllowed,
    /// For the rest of the session, no address on the site needs approval.
    SiteAllowed {
        site: String,
        /// What was allowed before the session held private material does not count once it does.
        is_private: bool,
    },
    /// A tool that was always allowed describes itself differently now. Its approval follows.
    ToolChanged {
        server: String,
        tool: String,
    },
    McpSkipped {
        cause: Problem,
    },
    /// The library's passages are about to go to a hosted model.
    LibraryShared {
        host: String,
    },
    /// A draft has more claims than are searched for.
    SearchesCapped {
        searched: usize,
        total: usize,
    },
    /// A draft's links that nothing tried to open: the web was off, or there were too many.
    LinksNotTried {
        count: usize,
    },
    /// How much of the library the turn went through.
    LibraryCovered {
        read: usize,
        total: usize,
        unread: usize,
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
    /// The local checker could not run.
    CheckerFailed {
        cause: Problem,
    },
    CheckStopped,
    Repairing {
        count: usize,
    },
    RepairFailed {
        cause: Problem,
    },
    Checked {
        found: usize,
        /// Those that have the flag `words_match`.
        unread: usize,
        total: usize,
    },
    NoSourceUsed,
    /// Every claim of the answer has the flag `from_picture`.
    ReadFromPictures {
        count: usize,
    },
}

impl Activity {
    pub fn asks_approval(&self) -> bool {
        matches!(
            self,
            Self::ApprovalNeeded { .. }
                | Self::ApprovalToSend { .. }
                | Self::ApprovalToType { .. }
                | Self::ApprovalToUse { .. }
                | Self::ApprovalToSearch { .. }
                | Self::ApprovalToQuery { .. }
                | Self::ApprovalToFill { .. }
        )
    }
}
