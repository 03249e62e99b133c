//! A session as a file to keep or to hand on, and the way back in.

mod archive;
mod archive_file;
mod file;
mod import;
mod recheck;
mod saving;
mod soundness;

pub use archive_file::is_archive;
pub use file::Export;
pub use import::{Imported, Landing};
pub use recheck::{RecheckedClaim, check_archive};
