//! Footnote itself, behind one facade that both the window and the command use.
//!
//! [`Engine`] makes the services and connects them. It also holds what concerns stored sessions as a whole: the history,
//! exports and the doctor. It does not know how a job is done.

mod child;
mod doctor;
mod engine;
mod export;
mod files;
mod guest;
mod history;
mod logging;
mod projects;
mod settings;
mod sources;
mod tables;

pub use child::serve_if_child;
pub use engine::Engine;
pub use export::{Export, Import, Imported, Landing, LeftOut, RecheckedClaim, check_archive, is_archive};
pub use footnote_export::file_name;
pub use footnote_jobs::{CheckedClaim, CheckedClaims, Running, check_claims};
pub use footnote_models::ToolSpec;
pub use footnote_process::{runtime, with_large_stack};
pub use footnote_reader::Document;
pub use footnote_record::Decision;
pub use footnote_services::config::system_language;
pub use footnote_services::library::{Added, Library};
pub use footnote_services::parts::{Installed, Offer, PARTS};
pub use footnote_setup::Report;
pub use footnote_store::write_whole;
pub use guest::{Guest, Served};
pub use logging::Verbosity;
