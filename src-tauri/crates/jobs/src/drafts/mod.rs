//! Checks the user's own text: opens what it cites, searches for the rest, and gives it back marked.
//!
//! The draft becomes the turn's answer, so it is drawn, stored and exported as any other. It never becomes a source.

mod gathering;
mod marking;

pub use marking::{DRAFT_CHARS, check_draft, draft_in};
