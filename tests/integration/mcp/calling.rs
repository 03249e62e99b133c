use footnote_protocol::window::Ask;
use footnote_protocol::{Event, Exhibit};
use serde_json::json;

use super::{text, use_always};
use crate::support::mcp::{everything, everything_at};
use crate::support::{App, Model, call, eventually, say};

async fn runs_the_reference_tools(app: &App) {
    let sum = app.approved("all__get-sum", json!({ "a": 2, "b": "40" })).await;
    assert_eq!(text(&sum), "[1] get-sum (all)\n> The sum of 2 and 40 is 42.");
    assert_eq!(sum["sources"][0]["kind"], "document");

    let engine = app.engine();
    let used = async |tool, arguments| use_always(&engine, tool, arguments).await.calls().next().unwrap().clone();
    assert!(used("all__echo", json!({ "message": "水磨" })).await.result.contains("Echo: 水磨"));
    assert!(used("all__get-structured-content", json!({ "location": "Chicago" })).await.result.contains("humidity"));
    assert!(matches!(used("all__get-tiny-image", json!({})).await.exhibits[..], [Exhibit::Picture(_)]));
    assert_eq!(used("all__get-resource-reference", json!({})).await.excerpts.len(), 2);
    assert_eq!(used("all__get-resource-reference", json!({ "resourceType": "Blob" })).await.files.len(), 1);
    let wrong = used("all__get-sum", json!({ "a": 2 })).await;
    assert!(wrong.result.contains("missing field `b`") && wrong.notes.is_empty(), "{wrong:?}");
}

#[tokio::test]
#[ignore = "needs the reference MCP server; scripts/test runs it"]
async fn the_reference_server_works_over_standard_input() {
    let app = App::new().with_server("all", "node", json!([everything()])).with_env("FOOTNOTE_KEY_WORK", "sk-mine");
    runs_the_reference_tools(&app).await;
    let variables = app.approved("all__get-env", json!({})).await;
    assert!(text(&variables).contains("FOOTNOTE_HOME") && !text(&variables).contains("FOOTNOTE_KEY_"));
}

#[tokio::test]
#[ignore = "needs the reference MCP server; scripts/test runs it"]
async fn the_reference_server_works_over_http_and_after_its_restart() {
    let (server, port) = everything_at(None).await;
    let app = App::new().with_settings(&format!("[mcp.all]\nurl = \"http://127.0.0.1:{port}/mcp\""));
    runs_the_reference_tools(&app).await;

    let engine = app.engine();
    assert_eq!(engine.mcp.state("all", false).await.unwrap().problem, None);
    drop(server);
    let (server, _) = everything_at(Some(port)).await;
    assert_eq!(engine.mcp.state("all", false).await.unwrap().problem, None);
    drop(server);
    assert_eq!(engine.mcp.state("all", false).await.unwrap().problem.unwrap().code(), "mcp_failed");
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn a_model_cites_a_result_and_its_words_are_checked() {
    let answer = "The mill at Harrowmere closed in 1957 [1]. The mill at Harrowmere closed in 1961 [1].";
    let model = Model::start([call("notes__note", json!({})), say(answer)]).await;
    let app = App::with_model(&model).with_unruly("notes", "noisy");
    let ran = app.run(&["ask", "When did it close?", "--yes", "--json", "-v"]).await;
    let sentences = &ran.json()["sentences"];
    assert_eq!((&sentences[0]["verdict"], &sentences[1]["verdict"]), (&json!("supported"), &json!("unsupported")));
    assert!(ran.stderr.contains("Using note of notes"), "{}", ran.stderr);
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn names_are_safe_and_shadow_no_built_in_tool() {
    let app = App::new().with_unruly("notes", "plain");
    let tools = app.json(&["tools"]).await;
    let odd = tools.as_array().unwrap().last().unwrap()["name"].as_str().unwrap();
    assert!(odd.starts_with("notes__notes-all-"), "{odd}");
    assert!(text(&app.approved(odd, json!({})).await).contains("Odd name."));
    assert!(text(&app.approved("calculate", json!({ "expression": "6*7" })).await).contains("42"));
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn an_error_a_flood_and_a_death_cost_only_their_call() {
    let app = App::new().with_unruly("notes", "plain");
    let engine = app.engine();
    let used = async |tool| use_always(&engine, tool, json!({})).await.calls().next().unwrap().clone();
    assert!(used("notes__fail").await.result.contains("reported an error: No such note"));
    let large = used("notes__large").await.result;
    assert!(large.len() < 10_000 && large.contains("The wheel turns.") && large.contains("too large"));
    assert_eq!(used("notes__huge").await.error.unwrap().code(), "too_large");
    assert_eq!(app.times("notes", "started"), 1);
    assert_eq!(used("notes__die").await.error.unwrap().code(), "mcp_ended");
    assert!(used("notes__note").await.result.contains("1957"));
    assert_eq!(app.times("notes", "started"), 2);
    assert!(engine.mcp.state("notes", false).await.unwrap().log.contains("Out of ink"));
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn stop_tells_the_server() {
    let app = App::new().with_unruly("notes", "plain").with_settings("tools.hang = \"always\"");
    let engine = app.engine();
    let mut running = engine.turns.call_tool(Ask::default(), "notes__hang", "{}").await.unwrap();
    eventually("the call is under way", || app.times("notes", "hang") == 1).await;
    engine.turns.active.stop(&running.session);
    while let Some(Event::Turn { .. }) = running.events.recv().await {}
    eventually("the server has heard", || app.times("notes", "notifications/cancelled") == 1).await;
    assert_eq!(app.stored_turns().await[0]["status"], "stopped");
}
