//! Builds the model's request from the record. The same record gives the same messages, so the provider's cache is used.

mod budget;
mod pictures;
mod pieces;
mod request;
pub mod schema;

pub use pictures::Pictures;
pub use request::{Demand, FixedCall, Prompt, build_prompt};
