//! The tools of the user's MCP servers.

mod results;
mod tool;

pub use tool::ServerTool;
