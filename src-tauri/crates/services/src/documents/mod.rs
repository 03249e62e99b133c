//! Reads files and downloads into text.

mod attachments;
mod files;
pub mod isolated;
mod ocr;
mod pictures;

pub use attachments::{Attachment, Content};
pub use files::{Documents, file_identity, origin_of, path_in_identity, read_bytes};
pub(crate) use ocr::{OCR_FOLDER, ocr_environment};
pub use pictures::{Look, Looked, is_picture_name};
