//! Every failure that a person or a model is told about. Each layer and service has a file of its own.
//!
//! They all live in this crate because the record stores them, whichever layer they come from.

#[macro_use]
mod macros;

mod agent;
mod any;
mod archive;
mod file;
mod job;
mod library;
mod mcp;
mod model;
mod python;
mod reader;
mod search;
mod setup;
mod store;
mod table;
mod tool;
mod web;

pub use agent::AgentProblem;
pub use any::{Problem, Result};
pub use archive::ArchiveProblem;
pub use file::FileProblem;
pub use job::JobProblem;
pub use library::LibraryProblem;
pub use mcp::McpProblem;
pub use model::ModelProblem;
pub use python::PythonProblem;
pub use reader::ReaderProblem;
pub use search::SearchProblem;
pub use setup::SetupProblem;
pub use store::StoreProblem;
pub use table::TableProblem;
pub use tool::ToolProblem;
pub use web::WebProblem;
