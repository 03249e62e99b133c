//! The user's language models.

mod clients;
mod forms;
mod spending;

pub use clients::Models;
