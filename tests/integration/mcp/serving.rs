use serde_json::{Value, json};

use crate::support::{App, Model, Page, Ran, Site, Turn, call, calls, eventually, say};

fn words(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{result}"))
}

#[tokio::test]
#[ignore = "needs the reference MCP client; scripts/test runs it"]
async fn the_reference_client_searches_reads_calculates_and_checks() {
    let site = Site::start().await;
    let page = site.put("/mill", Page::article("The mill", "The mill at Harrowmere closed in 1957."));
    site.put("/search", Page::json(json!({ "results": [{ "url": page, "title": "The mill", "content": "A mill." }] })));
    let app = App::new().with_search(&site.origin).with_unruly("notes", "plain");
    let claim = json!({ "claim": "The mill closed in 1961.", "source": "The mill closed in 1957." });
    let client = app.reference_client(json!([
        { "name": "search_web", "arguments": { "query": "mill closed" } },
        { "name": "fetch_url", "arguments": { "url": page } },
        { "name": "calculate", "arguments": { "expression": "6*7" } },
        { "name": "check_citation", "arguments": claim },
        { "name": "calculate" },
        { "name": "ask", "arguments": { "question": 7 } },
        { "name": "write_file", "arguments": { "path": "a", "content": "b" } },
        { "name": "notes__note" },
    ]));
    let report = Ran::of(client).await.json();
    let results = &report["results"];
    assert!(words(&results[0]).contains("1957") && words(&results[1]).contains("1957"), "{report}");
    assert!(words(&results[2]).contains("6*7 = 42"));
    assert_eq!(results[3]["structuredContent"]["verdict"], "unsupported");
    assert!(results[4]["isError"] == true && results[5]["isError"] == true);
    assert!(results[6]["thrown"].is_string() && results[7]["thrown"].is_string(), "{report}");
    let offered = report["tools"].to_string();
    assert!(["file", "python", "sql", "notes"].iter().all(|word| !offered.contains(word)), "{offered}");
    assert_eq!((&report["faults"], app.times("notes", "started")), (&json!([]), 0));
    assert_eq!(app.json(&["history", "list"]).await, json!([]));
    assert!(!app.has_stored("6*7 = 42"));
}

#[tokio::test]
#[ignore = "needs the reference MCP client; scripts/test runs it"]
async fn ask_gives_sources_and_verdicts_and_has_only_the_shared_tools() {
    let step = calls(&[("calculate", json!({ "expression": "6*7" })), ("self__ask", json!({ "question": "Again" }))]);
    let model = Model::start([step, say("6*7 is 42 [1].")]).await;
    let app = App::with_model(&model).with_server("self", env!("CARGO_BIN_EXE_footnote"), json!(["mcp"]));
    let client = app.reference_client(json!([{ "name": "ask", "arguments": { "question": "What is 6*7?" } }]));
    let result = &Ran::of(client).await.json()["results"][0];
    let data = &result["structuredContent"];
    assert!(words(result).starts_with("6*7 is 42 [1]."));
    assert_eq!((&data["sentences"][0]["verdict"], &data["sources"][0]["id"]), (&json!("unchecked"), &json!(1)));
    let offered = model.requests()[0]["tools"].to_string();
    assert!(!offered.contains("self__") && !offered.contains("\"write_file\""));
}

#[tokio::test]
#[ignore = "needs the reference MCP client; scripts/test runs it"]
async fn a_cancelled_question_is_stopped_and_the_other_call_is_not() {
    let model = Model::start([Turn::Stall("The mill")]).await;
    let app = App::with_model(&model);
    let mut client = app.reference_client(json!([
        { "name": "ask", "arguments": { "question": "When?" }, "cancel": true },
        { "name": "calculate", "arguments": { "expression": "6*7" } },
    ]));
    eventually("the question is under way", || !model.requests().is_empty()).await;
    drop(client.stdin.take());
    let results = &Ran::of(client).await.json()["results"];
    assert!(results[0]["thrown"].is_string() && words(&results[1]).contains("42"), "{results}");
    assert_eq!(app.stored_turns().await[0]["status"], "stopped");
}

#[tokio::test]
#[ignore = "needs the reference MCP client; scripts/test runs it"]
async fn the_library_is_served_and_what_would_need_approval_is_refused() {
    let (site, search) = (Site::start().await, json!({ "query": "mill closed" }));
    let leak = call("fetch_url", json!({ "url": site.url("/mill?year=1957") }));
    let model = Model::start([call("search_library", search.clone()), leak, say("It closed in 1957 [1].")]).await;
    let app = App::with_model(&model);
    app.file("mill.txt", "The mill at Harrowmere closed in 1957.");
    assert_eq!(app.run(&["library", "add", "mill.txt"]).await.code, 0);
    let client = app.reference_client(json!([
        { "name": "search_library", "arguments": search },
        { "name": "ask", "arguments": { "question": "When did the mill close?" } },
    ]));
    let results = &Ran::of(client).await.json()["results"];
    assert!(words(&results[0]).contains("closed in 1957"), "{results}");
    let fetched = &results[1]["structuredContent"]["calls"][1];
    assert_eq!((&fetched["status"], site.visits("/mill").len()), (&json!("refused"), 0), "{results}");
}
