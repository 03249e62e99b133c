//! Makes a new version of a report, an answer or a checked draft.
//!
//! Only one part is changed. The rest keeps its words, its citations and its verdicts.

mod fitting;
mod rewriting;
mod run;
mod sourcing;
mod verdicts;
mod version;

pub use run::Revising;
pub use version::Base;
