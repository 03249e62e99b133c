//! The citation check put to work: the trace, the reading by a model or the local checker, and the repair.

mod claims;
mod disputes;
mod judge;
mod late;
mod reader;
mod repair;
mod trace;

pub use claims::{CheckedClaim, CheckedClaims, check_claim, check_claims};
pub use disputes::Dispute;
pub use late::{Review, read_unread};
pub use reader::Reader;
pub use trace::{check_answer, record_checks, record_usage, trace_reply};
