//! The user's MCP servers, and the standing approval of their tools.

use footnote_protocol::mcp::{McpForm, McpServer, McpState, Permission};
use footnote_protocol::record::CallId;
use footnote_protocol::{Result, SessionId};

use super::App;

#[tauri::command]
pub async fn list_mcp_servers(engine: App<'_>) -> Result<Vec<McpServer>> {
    engine.mcp_servers()
}

#[tauri::command]
pub async fn read_mcp_state(engine: App<'_>, name: String, restart: bool) -> Result<McpState> {
    engine.mcp_state(&name, restart).await
}

#[tauri::command]
pub async fn save_mcp_server(engine: App<'_>, form: McpForm) -> Result<Vec<McpServer>> {
    engine.save_mcp_server(form).await
}

#[tauri::command]
pub async fn import_mcp_servers(engine: App<'_>, json: String) -> Result<Vec<McpServer>> {
    engine.import_mcp_servers(&json).await
}

#[tauri::command]
pub async fn remove_mcp_server(engine: App<'_>, name: String) -> Result<Vec<McpServer>> {
    engine.remove_mcp_server(&name).await
}

#[tauri::command]
pub async fn switch_mcp_server(engine: App<'_>, name: String, on: bool) -> Result<Vec<McpServer>> {
    engine.switch_mcp_server(&name, on)
}

#[tauri::command]
pub async fn set_mcp_permission(
    engine: App<'_>,
    name: String,
    tool: String,
    permission: Permission,
) -> Result<McpState> {
    engine.set_mcp_permission(&name, &tool, permission).await
}

#[tauri::command]
pub fn approve_always(engine: App<'_>, session: SessionId, call: CallId) {
    engine.approve_always(&session, call);
}
