//! Deep research: plan, investigate, fill gaps, cross-check, write.
//!
//! Every request to the model is a branch, a small turn of its own. The run keeps no state but the record: a step
//! that the record has already is not done again, so going through the steps once more resumes it.

mod assembly;
mod branch;
mod cross_check;
mod findings;
mod outline;
mod plan;
mod report;
mod resuming;
mod run;
mod steering;
mod steps;

pub use resuming::{edited_plan, resumption};
pub use run::Run;
