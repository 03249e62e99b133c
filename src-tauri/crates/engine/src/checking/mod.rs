//! The citation check put to work: the trace, the reading by a model or the local checker, and the repair.

mod claims;
mod judge;
mod late;
mod local;
mod reader;
mod repair;
mod trace;

pub use claims::{CheckedClaim, CheckedClaims};
pub use late::{Checks, Review};
pub use reader::Reader;
pub use trace::{is_among, record, written_files};
