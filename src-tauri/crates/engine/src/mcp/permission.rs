//! Whether a server's tool may be used. "Always" is saved with a digest of how the tool described itself.

use footnote_mcp::RemoteTool;
use footnote_protocol::mcp::Permission;
use footnote_protocol::record::CallId;
use footnote_protocol::settings::McpSettings;
use footnote_protocol::{Activity, Problem, Result};
use footnote_store::settings::{edit, load};
use footnote_store::{Home, sha256};
use serde_json::json;

use crate::turn::{Decision, Recorder};

const OFF: &str = "off";
/// Alone, as it is written by hand, it is bound to the description at the first use.
const ALWAYS: &str = "always";
const DIGEST_CHARS: usize = 32;

/// A use that is about to be made.
pub struct Consent {
    pub home: Home,
    pub server: String,
    pub tool: RemoteTool,
    /// As the model was given it.
    pub description: String,
    pub arguments: String,
}

impl Consent {
    /// The settings are read now, so that what the user chose earlier in the turn counts.
    pub async fn obtain(self, recorder: &Recorder, call: CallId) -> Result<()> {
        let Self { home, server, tool, description, arguments } = self;
        let refusal = Problem::McpNotApproved { server: server.clone(), tool: tool.name.clone() };
        let Some(settings) = load(&home)?.mcp.remove(&server).filter(|settings| settings.enabled) else {
            return Err(refusal);
        };
        match settings.tools.get(&tool.name).map(String::as_str) {
            Some(OFF) => return Err(refusal),
            Some(ALWAYS) => return save(&home, &server, &tool, Permission::Always),
            Some(saved) if saved == always(&tool) => return Ok(()),
            Some(saved) if is_grant(saved) => {
                recorder.note(Some(call), Activity::ToolChanged { server: server.clone(), tool: tool.name.clone() })?;
            }
            _ => {}
        }
        let question =
            Activity::ApprovalToUse { server: server.clone(), tool: tool.name.clone(), description, arguments };
        match recorder.decision(call, question).await? {
            Decision::Refused => Err(refusal),
            Decision::Once => Ok(()),
            Decision::Always => save(&home, &server, &tool, Permission::Always),
        }
    }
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

pub fn save(home: &Home, server: &str, tool: &RemoteTool, permission: Permission) -> Result<()> {
    // Otherwise a server that was removed meanwhile would come back, empty.
    if !load(home)?.mcp.contains_key(server) {
        return Err(Problem::McpUnknown { server: server.into() });
    }
    let saved = match permission {
        Permission::Off => Some(OFF.into()),
        Permission::Ask => None,
        Permission::Always => Some(always(tool).into()),
    };
    edit(home, &[(&["mcp", server, "tools", &tool.name], saved)])
}

fn always(tool: &RemoteTool) -> String {
    let mut described = json!([tool.description, tool.schema]);
    described.sort_all_objects();
    format!("{ALWAYS}:{}", &sha256(described.to_string())[..DIGEST_CHARS])
}
