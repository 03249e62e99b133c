//! Markdown to the document tree, and back. This is the only place where an answer's markup is read.

mod citations;
mod claims;
mod inline;
mod marks;
mod plain;
mod superscripts;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub use claims::{Claim, claims, realigned, with_citations};
pub use plain::plain;
pub use tree::parse;
pub use write::{escape, write};
