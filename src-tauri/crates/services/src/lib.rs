//! What tools and jobs work with. Each service is one struct that is cheap to clone, and holds only the services that it
//! uses. This crate knows nothing of turns.

pub mod checker;
pub mod config;
pub mod databases;
pub mod documents;
pub mod library;
pub mod material;
pub mod mcp;
pub mod meaning;
pub mod models;
pub mod parts;
pub mod python;
pub mod search;
pub mod tables;
pub mod web;
pub mod wolfram;

/// The largest file that is read as a document or a table.
pub const FILE_MEGABYTES: usize = 200;
