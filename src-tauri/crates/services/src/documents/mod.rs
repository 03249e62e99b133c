//! Reads files and downloads into text.

mod attachments;
mod files;
pub mod isolated;
mod ocr;

pub use attachments::{Attachment, Content};
pub use files::{Documents, file_identity, origin_of, path_in_identity, read_bytes};
