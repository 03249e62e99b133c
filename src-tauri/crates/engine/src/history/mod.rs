//! Past sessions.

mod indexing;
mod log_lines;
mod search;
mod sessions;
mod uses;

pub use sessions::Sessions;
