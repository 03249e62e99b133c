//! Past sessions.

mod indexing;
mod log_lines;
mod search;
mod sessions;
mod uses;
mod versions;

pub use sessions::Sessions;
