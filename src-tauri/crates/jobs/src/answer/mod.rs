//! Answers a question: with the agent loop, with a fixed pipeline for a weak model, or with quotations for no model.

mod errand;
mod lookups;
mod pipeline;
pub mod quotations;
mod write;

pub use write::{answer_question, output_budget, write_with};
