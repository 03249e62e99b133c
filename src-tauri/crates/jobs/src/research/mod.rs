//! Deep research: plan, investigate, fill gaps, cross-check, write.
//!
//! Every request to the model is a branch, a small turn of its own. The run keeps no state but the record: a step
//! that the record has already is not done again, so going through the steps once more resumes it.

mod branch;
mod cross_check;
mod plan;
mod report;
mod resuming;
mod run;
mod steering;
mod steps;

pub use resuming::resumption;
pub use run::Run;
