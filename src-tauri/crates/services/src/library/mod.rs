//! The user's library of documents.

mod access;
mod browsing;
mod indexing;
mod projects;
mod records;
mod sources;
mod watching;

pub use access::Library;
pub use browsing::Added;
pub use sources::{as_material, document_id, document_identity, document_name, tables_shown};
