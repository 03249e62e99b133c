//! MCP servers, as the window shows and edits them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;

/// Between the server and the tool in the name that models see. No built-in tool's name has it.
pub const SEPARATOR: &str = "__";

/// None for a built-in tool.
pub fn server_and_tool(offered_as: &str) -> Option<(&str, &str)> {
    offered_as.split_once(SEPARATOR)
}

/// A server as it is set up. It holds no secret.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct McpServer {
    pub name: String,
    /// Empty for a server at an address.
    pub command: String,
    pub args: Vec<String>,
    pub url: String,
    /// The names of its environment variables, or of its headers.
    pub secrets: Vec<String>,
    pub is_on: bool,
}

/// What came of connecting to a server.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct McpState {
    pub problem: Option<Problem>,
    pub tools: Vec<McpTool>,
    /// The end of its error output.
    pub log: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct McpTool {
    pub name: String,
    /// The name that models see.
    pub offered_as: String,
    pub description: String,
    pub permission: Permission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Permission {
    Off,
    Ask,
    /// Until its description changes.
    Always,
}

#[derive(Clone, Deserialize, TS)]
pub struct McpForm {
    /// The name under `[mcp]`. A known one is replaced.
    pub name: String,
    /// Either this or `url` is empty.
    pub command: String,
    pub args: Vec<String>,
    pub url: String,
    /// Environment variables for a command, or headers for an address. A null value keeps the saved one.
    pub secrets: BTreeMap<String, Option<String>>,
}
