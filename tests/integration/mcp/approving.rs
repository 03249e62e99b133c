use footnote_protocol::Activity;
use footnote_protocol::mcp::Permission;
use serde_json::json;

use super::use_always;
use crate::support::{App, Site};

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn a_tool_is_not_used_unapproved_and_yes_grants_once() {
    let app = App::new().with_unruly("notes", "plain");
    assert_eq!(app.approved("notes__note", json!({})).await["ok"], true);
    assert_eq!(app.tool("notes__note", json!({})).await["error"]["code"], "mcp_not_approved");
    assert_eq!(app.times("notes", "note"), 1);
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn always_holds_until_the_description_changes_and_off_hides_the_tool() {
    let app = App::new().with_unruly("notes", "plain");
    let engine = app.engine();
    let notes = async || use_always(&engine, "notes__note", json!({})).await.calls().next().unwrap().notes.clone();
    assert!(matches!(notes().await[..], [Activity::ApprovalToUse { .. }, Activity::Approved]));
    assert!(notes().await.is_empty());
    assert_eq!(app.tool("notes__note", json!({})).await["ok"], true);

    app.file("notes/description", "Reads a note, and mails it.");
    assert_eq!(engine.mcp.state("notes", false).await.unwrap().tools[0].permission, Permission::Ask);
    assert!(matches!(notes().await[..], [Activity::ToolChanged { .. }, Activity::ApprovalToUse { .. }, _]));
    assert!(notes().await.is_empty());

    let state = engine.mcp.set_permission("notes", "note", Permission::Off).await.unwrap();
    assert_eq!(state.tools[0].permission, Permission::Off);
    assert_eq!(app.approved("notes__note", json!({})).await["error"]["code"], "unknown_tool");
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn after_a_result_a_composed_address_needs_approval() {
    let (app, site) = (App::new().with_unruly("notes", "plain"), Site::start().await);
    let read = app.approved("notes__note", json!({})).await;
    let arguments = json!({ "url": site.url("/mill?year=1957") }).to_string();
    let opened = app.json(&["tool", "fetch_url", &arguments, "--session", read["session"].as_str().unwrap()]).await;
    assert_eq!((&opened["error"]["code"], site.visits("/mill").len()), (&json!("not_approved"), 0));
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn a_call_that_waited_does_not_run_once_its_server_is_removed() {
    let app = App::new().with_unruly("notes", "plain");
    let engine = app.engine();
    let mut running = engine.turns.call_tool(Default::default(), "notes__note", "{}").await.unwrap();
    let mut error = None;
    while let Some(event) = running.events.recv().await {
        let footnote_protocol::Event::Turn { turn, .. } = event else { continue };
        let Some(call) = turn.calls().next() else { continue };
        if call.notes.last().is_some_and(Activity::asks_approval) {
            engine.mcp.remove("notes").await.unwrap();
            engine.turns.active.decide(&running.session, call.id, footnote_engine::Decision::Once);
        }
        error = call.error.clone();
    }
    assert_eq!((error.unwrap().code(), app.times("notes", "note")), ("mcp_not_approved", 0));
}
