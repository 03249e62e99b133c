//! Web search: which services are asked, in what order and how often.

mod forms;
mod private_searxng;
mod providers;
mod race;
mod searcher;
mod works;

pub use providers::{Search, usable_providers};
pub use race::race;
pub use searcher::{Notes, Searcher};
