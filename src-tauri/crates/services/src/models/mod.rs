//! The user's language models.

mod clients;
mod forms;

pub use clients::Models;
