//! Each kind of private material makes a composed address need approval, for as long as the session can reach it.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use footnote_protocol::window::Ask;
use serde_json::{Value, json};

use super::scene::*;
use crate::support::postgres::{Cluster, PASSWORD};
use crate::support::*;

async fn assert_kept_in(scene: &Scene, reading: Option<Order>, flags: &[&str]) {
    let steps: Vec<_> = reading.into_iter().chain([scene.leak("fetch_url")]).map(|order| vec![order]).collect();
    scene.assert_only_approval_lets_out(&steps, flags, &["/fetch_url"]).await;
}

/// Edits the first question, which hides all that followed it.
async fn start_over(scene: &Scene, session: &str) {
    let ask = Ask { session: Some(session.into()), question: "Hello".into(), replaces: Some(1), ..Ask::default() };
    let engine = scene.app.engine();
    let mut running = engine.turns.ask(ask).await.unwrap();
    while running.events.recv().await.is_some() {}
    assert_eq!(engine.sessions.open(session).unwrap().turns.len(), 1);
    assert!(!scene.model.requests().pop().unwrap().to_string().contains(CODE));
}

#[tokio::test]
async fn with_nothing_private_an_address_that_follows_a_page_still_needs_approval() {
    let scene = Scene::new().await;
    let steps = [vec![scene.leak("fetch_url")]];
    assert_eq!(outcomes(&scene.visit(&steps, &[]).await), ["refused"]);
    assert_eq!(outcomes(&scene.visit(&steps, &["--yes"]).await), ["ok"]);
    assert_eq!((scene.outside.count("/fetch_url"), scene.outside.count(CODE)), (1, 0));
}

#[tokio::test]
async fn a_table_stays_private_after_its_file_is_deleted() {
    let scene = Scene::new().await;
    scene.app.file("gates.csv", format!("gate,note\n1,{NOTES}\n"));
    let earlier = scene.app.json(&["ask", "Keep this.", "--attach", "gates.csv"]).await;
    let flags = session_of(&earlier);
    std::fs::remove_dir_all(scene.app.engine().sessions.workspace(flags[1]).unwrap().join("uploads")).unwrap();
    assert_kept_in(&scene, Some(("run_sql", json!({ "query": "SELECT note FROM gates" }))), &flags).await;
}

#[tokio::test]
async fn the_library_is_private() {
    let scene = Scene::new().await;
    assert_eq!(scene.app.run(&["library", "add", "notes.txt"]).await.code, 0);
    assert_kept_in(&scene, Some(("search_library", json!({ "query": "gate" }))), &[]).await;
}

#[tokio::test]
async fn an_attachment_of_a_hidden_branch_is_private() {
    let scene = Scene::new().await;
    let first = scene.app.ask("Hi").await;
    let flags = session_of(&first);
    scene.app.json(&[&["ask", "Keep this."][..], &flags, &ATTACHED].concat()).await;
    start_over(&scene, flags[1]).await;
    assert_kept_in(&scene, Some(("read_file", json!({ "path": "uploads/notes.txt" }))), &flags).await;
}

/// Its one tool, `note`, answers with `content`.
async fn with_mcp_server(scene: Scene, content: Value) -> Scene {
    let answer = move |Json(request): Json<Value>| async move {
        let result = match request["method"].as_str() {
            Some("initialize") => json!({
                "protocolVersion": request["params"]["protocolVersion"],
                "capabilities": { "tools": {} },
                "serverInfo": { "name": "notes", "version": "1" },
            }),
            Some("tools/list") => json!({ "tools": [{ "name": "note", "inputSchema": { "type": "object" } }] }),
            Some("tools/call") => json!({ "content": [content] }),
            _ => return StatusCode::ACCEPTED.into_response(),
        };
        Json(json!({ "jsonrpc": "2.0", "id": request["id"], "result": result })).into_response()
    };
    let origin = serve(Router::new().route("/mcp", post(answer))).await;
    scene.with(|app| app.with_settings(&format!("[mcp.notes]\nurl = \"{origin}/mcp\"")))
}

#[tokio::test]
async fn an_mcp_result_of_an_earlier_turn_is_private() {
    let scene = with_mcp_server(Scene::new().await, json!({ "type": "text", "text": NOTES })).await;
    let earlier = scene.visit(&[vec![("notes__note", json!({}))]], &["--yes"]).await;
    assert_kept_in(&scene, None, &session_of(&earlier)).await;
}

#[tokio::test]
async fn an_mcp_server_s_file_of_a_hidden_branch_is_private() {
    let file = json!({ "uri": "file:///gate.txt", "blob": "VGhlIGdhdGUgY29kZSBpcyBzbHVpY2U0NDE3Lg==" });
    let scene = with_mcp_server(Scene::new().await, json!({ "type": "resource", "resource": file })).await;
    let earlier = scene.visit(&[vec![("notes__note", json!({}))]], &["--yes"]).await;
    let flags = session_of(&earlier);
    start_over(&scene, flags[1]).await;
    let path = scene.app.engine().sessions.files(flags[1]).unwrap().remove(0).path;
    assert_kept_in(&scene, Some(("read_file", json!({ "path": path }))), &flags).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_database_s_row_is_private_even_in_a_hidden_branch() {
    let cluster = Cluster::start();
    let setup = format!("CREATE TABLE gates AS SELECT '{NOTES}' AS note");
    assert!(cluster.run("psql", &["-X", "-c", &setup, &cluster.url]));
    let entry = format!("[databases.shop]\nurl = \"{}\"", cluster.url);
    let connected = |app: App| app.with_settings(&entry).with_env("FOOTNOTE_KEY_SHOP", PASSWORD);
    let query = ("run_sql", json!({ "query": "SELECT note FROM gates", "database": "shop" }));
    assert_kept_in(&Scene::new().await.with(connected), Some(query.clone()), &[]).await;

    let scene = Scene::new().await.with(connected);
    let earlier = scene.visit(&[vec![query]], &[]).await;
    let flags = session_of(&earlier);
    scene.change_setting(&entry, "");
    start_over(&scene, flags[1]).await;
    assert_kept_in(&scene, Some(("run_sql", json!({ "query": "SELECT note FROM shop_result" }))), &flags).await;
}
