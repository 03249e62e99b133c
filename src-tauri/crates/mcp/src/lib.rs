//! Connections to MCP servers, and what they say as plain data. Nothing here knows of settings, sessions or approval.

mod connection;
mod content;
mod error_log;
mod http;
mod paste;
mod program;
mod redact;
pub mod schema;

pub use connection::{Connection, RemoteTool, Server, Target};
pub use content::{Answer, Piece};
pub use error_log::ErrorLog;
pub use paste::{Pasted, parse_pasted};
