//! What a turn does: an answer and its check, a research, a revision, or the check of a draft.
//!
//! [`Turns`] opens a turn and hands its job the services that it uses. A job writes to the record, and does not know
//! which front end is listening.

mod answer;
mod checking;
mod drafts;
mod grid;
mod language;
mod links;
mod paper;
mod private_paths;
mod question;
mod research;
mod revising;
#[cfg(test)]
mod tests;
mod turns;
mod work;

pub use checking::{CheckedClaim, CheckedClaims, Reader, check_claim, check_claims};
pub use links::{disable_unopened_links, is_among};
pub use paper::{paper_of, picture_ids};
pub use private_paths::PrivatePaths;
pub use question::Questions;
pub use revising::Base;
pub use turns::{Running, TITLE_CHARS, Turns};
