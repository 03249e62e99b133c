//! The citation check's three methods, put to work: on a turn's answer, and on claims from a file.

mod claims;
mod judge;
mod local;
mod review;

pub use claims::CheckedClaim;
pub use review::{check_answer, is_among, judge, record, review};
