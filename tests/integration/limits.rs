//! What holds when the model ignores the prompt, when the user stops it, and when input is past a limit.

#[cfg(target_os = "linux")]
mod bombs;
#[cfg(target_os = "linux")]
mod capped;
#[cfg(target_os = "linux")]
mod sizes;
#[cfg(target_os = "linux")]
mod workbooks;

use serde_json::{Value, json};

use crate::support::*;

async fn empty_search() -> Site {
    let site = Site::start().await;
    site.put("/search", Page::json(json!({ "results": [] })));
    site
}

fn statuses(turn: &Value) -> Vec<&str> {
    turn["calls"].as_array().unwrap().iter().map(|call| call["status"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn repeats_come_from_the_record_and_searches_stop_at_the_limit() {
    let site = empty_search().await;
    let page = site.put("/page", Page::article("Page", "Some text."));
    let search = |query| ("search_web", json!({ "query": query }));
    let fetch = ("fetch_url", json!({ "url": page }));
    let model = Model::start([
        calls(&[search("one"), search("one"), fetch.clone()]),
        calls(&[search("two"), search("three"), search("one"), fetch]),
        say("Nothing was found."),
    ])
    .await;
    let turn =
        App::with_model(&model).with_search(&site.origin).with_settings("[limits]\nsearches = 2").ask("Go").await;

    assert_eq!(statuses(&turn), ["ok", "ok", "ok", "ok", "refused", "ok", "ok"]);
    assert_eq!((site.visits("/search").len(), site.visits("/page").len()), (2, 1));
    let results = model.heard("tool");
    assert!(results[0].starts_with("Nothing was found.") && results[6].starts_with(&results[2]));
    assert!(results[4].contains("limit of 2") && results[4].contains("Answer from the sources that you have"));
}

#[tokio::test]
async fn a_tool_that_keeps_failing_refuses_until_the_next_turn() {
    let site = Site::start().await;
    let fetch = || call("fetch_url", json!({ "url": site.url("/gone") }));
    let model =
        Model::start([fetch(), fetch(), fetch(), fetch(), say("It is gone."), fetch(), say("Still gone.")]).await;
    let app = App::with_model(&model);
    let first = app.ask("Read it").await;
    assert_eq!(statuses(&first), ["failed", "failed", "failed", "refused"]);
    assert_eq!(statuses(&app.follow_up(&first, "Again").await), ["failed"]);
    assert_eq!(site.visits("/gone").len(), 4);
}

#[tokio::test]
async fn at_the_step_limit_the_model_must_answer() {
    let sum = || call("calculate", json!({ "expression": "6*7" }));
    let model = Model::start([sum(), sum(), say("It is 42 [1].")]).await;
    let turn = App::with_model(&model).with_settings("[limits]\nsteps = 2").ask("Go").await;
    assert_eq!((&turn["status"], &turn["answer"]), (&json!("done"), &json!("It is 42 [1].")));
    let requests = model.requests();
    assert_eq!((&requests[2]["tool_choice"], &requests[2]["tools"]), (&json!("none"), &requests[0]["tools"]));
    assert!(model.heard("tool")[1].contains("Call no more tools"));
}

#[tokio::test]
async fn a_model_that_never_stops_calling_still_yields_an_answer() {
    let site = Site::start().await;
    let fetch =
        call("fetch_url", json!({ "url": site.put("/mill", Page::article("Mill", "The mill closed in 1957.")) }));
    let model = Model::start(vec![fetch; 9]).await;
    let turn = App::with_model(&model).with_settings("[limits]\nsteps = 1").ask("When did the mill close?").await;
    assert_eq!((statuses(&turn), model.requests().len()), (vec!["ok", "refused", "refused"], 3));
    assert!(
        turn["answer"]
            .as_str()
            .unwrap()
            .ends_with("quotations from the sources that fit best.\n\n> The mill closed in 1957. [1]")
    );
}

#[tokio::test]
async fn bad_calls_come_back_as_text_and_the_session_goes_on() {
    let bad = [
        ("calculate", "{expression: 1"),
        ("calculate", "{}"),
        ("calculate", r#"{"expression":[1]}"#),
        ("google", "{}"),
    ];
    let model =
        Model::start([Turn::Calls(bad.map(|(tool, text)| (tool.into(), text.into())).into()), say("Sorry.")]).await;
    let turn = App::with_model(&model).ask("Go").await;
    assert_eq!((&turn["status"], statuses(&turn)), (&json!("done"), vec!["refused"; 4]));
    let expected = [
        "not a JSON object: {expression: 1",
        "missing field `expression`",
        "expression: invalid type: sequence, expected a string",
        "no tool “google”. The tools are: fetch_url, ",
    ];
    for (result, expected) in model.heard("tool").iter().zip(expected) {
        assert!(result.contains(expected), "{result}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn stop_ends_a_slow_search_keeps_the_turn_and_the_next_question_works() {
    let site = Site::start().await;
    site.put("/search", Page::NeverAnswers);
    let step = calls(&[("calculate", json!({ "expression": "6*7" })), ("search_web", json!({ "query": "mill" }))]);
    let model = Model::start([step, say("Going on.")]).await;
    let app = App::with_model(&model).with_search(&site.origin);
    let child = app.spawn(&["ask", "Go", "--json"]);
    eventually("the search is under way", || !site.visits("/search").is_empty() && app.has_stored("6*7 = 42")).await;
    std::process::Command::new("kill").args(["-INT", &child.id().unwrap().to_string()]).status().unwrap();

    let ran = Ran::of(child).await;
    assert_eq!(
        (ran.code, &ran.json()["status"], statuses(&ran.json())),
        (130, &json!("stopped"), vec!["ok", "stopped"])
    );
    assert_eq!(app.follow_up(&ran.json(), "Go on").await["answer"], "Going on.");
}

#[tokio::test]
async fn stop_keeps_the_part_of_the_answer_that_arrived() {
    let model = Model::start([Turn::Stall("The mill closed in")]).await;
    let app = App::with_model(&model);
    let engine = app.engine();
    let mut running = engine
        .turns
        .ask(footnote_protocol::window::Ask { question: "When?".into(), ..Default::default() })
        .await
        .unwrap();
    while let Some(event) = running.events.recv().await {
        if matches!(event, footnote_protocol::Event::Draft { text, .. } if text.ends_with("in")) {
            engine.turns.active.stop(&running.session);
        }
    }
    let turns = app.stored_turns().await;
    assert_eq!((&turns[0]["status"], &turns[0]["answer"]), (&json!("stopped"), &json!("The mill closed in")));
}
