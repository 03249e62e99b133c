//! A session as a file to keep or to hand on, and the way back in.

mod archive;
mod archive_file;
mod file;
mod import;
mod landing;
mod mentions;
mod recheck;
mod saving;
mod shelving;
mod soundness;
mod unpacking;
mod zip_reading;
mod zip_writing;

pub use archive_file::is_archive;
pub use file::{Export, LeftOut};
pub use import::{Import, Imported};
pub use landing::Landing;
pub use recheck::{RecheckedClaim, check_archive};
