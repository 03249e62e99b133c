//! The user's MCP servers: their settings, their connections and what their tools are allowed.

mod configure;
mod inline;
mod names;
mod permission;
mod pool;
mod recipient;
mod secrets;
mod servers;

pub use names::{offered_name, server_prefix, shown_description};
pub use permission::Standing;
pub use servers::{McpServers, ReachedTool, START_DEADLINE};
