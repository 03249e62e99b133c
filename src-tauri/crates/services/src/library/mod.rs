//! The user's library of documents.

mod access;
mod browsing;
mod indexing;
mod sources;
mod watching;

pub use access::Library;
pub use sources::{as_material, document_id, document_name, tables_shown};
