//! Markdown to the document tree, and back. This is the only place where an answer's markup is read.

mod citations;
mod claims;
mod comparison;
mod inline;
mod marks;
mod parts;
mod plain;
mod superscripts;
#[cfg(test)]
mod tests;
mod tree;
mod walk;
mod write;

pub use claims::{Claim, claims, realigned, with_citations};
pub use comparison::compare;
pub use parts::{exchange, has_title, part_of, sections};
pub use plain::plain;
pub use tree::parse;
pub use walk::{each_content, holds};
pub use write::{escape, write};
