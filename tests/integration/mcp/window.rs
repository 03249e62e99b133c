//! A server from its pasting to its citation, in the real window.

use serde_json::json;

use crate::support::mcp::everything;
use crate::support::*;

#[tokio::test]
#[ignore = "needs the window and the reference server; scripts/test runs it"]
async fn a_pasted_server_is_listed_and_its_tool_is_allowed_for_good() {
    let echo = || call("demo__echo", json!({ "message": "the gate weighs 412 kilograms" }));
    let said = || say("The gate weighs 412 kilograms [1].");
    let model = Model::start([echo(), said(), echo(), said()]).await;
    let app = App::with_model(&model);
    let window = Window::open(&app).await;
    window.click("@open-settings").await;
    window.click("@settings-mcp-tab").await;
    let pasted = json!({ "mcpServers": { "demo": { "command": "node", "args": [everything(), "stdio"] } } });
    window.type_in("@mcp-paste", &pasted.to_string()).await;
    window.click("@mcp-import").await;
    window.click("@mcp-server[data-state=ready] @mcp-tools").await;
    window.find("@mcp-tool").await;
    window.screenshot("mcp-settings").await;
    window.type_in("@mcp-tools", "\u{e00c}").await;

    window.ask("How heavy is the gate?").await;
    assert!(window.text("@approval[data-code=approval_to_use]").await.contains("412 kilograms"));
    window.screenshot("mcp-approval").await;
    window.click("@approve-always").await;
    window.find("@turn[data-status=done] @citation").await;
    let again = app.ask("How heavy is the gate?").await;
    assert_eq!((&again["calls"][0]["ok"], &again["sentences"][0]["verdict"]), (&json!(true), &json!("unchecked")));
}
