//! Whether a server's tool may be used. "Always" is saved with a digest of how the tool described itself.

use footnote_mcp::RemoteTool;
use footnote_protocol::mcp::Permission;
use footnote_protocol::settings::McpSettings;
use footnote_protocol::{McpProblem, Result};
use footnote_store::sha256;
use serde_json::json;

use crate::config::Config;

const OFF: &str = "off";
/// A user may write just this word by hand. It is then bound to the tool's description at the first use.
const ALWAYS: &str = "always";
const DIGEST_CHARS: usize = 32;

/// What the settings say about a use of a tool that is about to be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Off,
    Allowed,
    Ask,
    /// The tool was always allowed, but now describes itself differently.
    Changed,
}

/// The settings are read now, so that what the user chose earlier in the turn counts.
pub fn standing(config: &Config, server: &str, tool: &RemoteTool) -> Result<Standing> {
    let Some(settings) = config.settings()?.mcp.remove(server).filter(|settings| settings.enabled) else {
        return Ok(Standing::Off);
    };
    Ok(match settings.tools.get(&tool.name).map(String::as_str) {
        Some(OFF) => Standing::Off,
        Some(ALWAYS) => {
            save(config, server, tool, Permission::Always)?;
            Standing::Allowed
        }
        Some(saved) if saved == always(tool) => Standing::Allowed,
        Some(saved) if is_grant(saved) => Standing::Changed,
        _ => Standing::Ask,
    })
}

pub fn of(server: &McpSettings, tool: &RemoteTool) -> Permission {
    match server.tools.get(&tool.name).map(String::as_str) {
        Some(OFF) => Permission::Off,
        Some(saved) if saved == ALWAYS || saved == always(tool) => Permission::Always,
        _ => Permission::Ask,
    }
}

pub fn is_grant(saved: &str) -> bool {
    saved.starts_with(ALWAYS)
}

pub fn save(config: &Config, server: &str, tool: &RemoteTool, permission: Permission) -> Result<()> {
    // Otherwise a server that was removed meanwhile would come back, empty.
    if !config.settings()?.mcp.contains_key(server) {
        return Err(McpProblem::Unknown { server: server.into() }.into());
    }
    let saved = match permission {
        Permission::Off => Some(OFF.into()),
        Permission::Ask => None,
        Permission::Always => Some(always(tool).into()),
    };
    config.edit(&[(&["mcp", server, "tools", &tool.name], saved)])
}

fn always(tool: &RemoteTool) -> String {
    let mut described = json!([tool.description, tool.schema]);
    described.sort_all_objects();
    format!("{ALWAYS}:{}", &sha256(described.to_string())[..DIGEST_CHARS])
}
