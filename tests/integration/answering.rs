//! The loop with a model that behaves.

use footnote_protocol::window::Ask;
use footnote_protocol::{Block, Event};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_question_is_searched_read_calculated_and_cited() {
    let searx = Searx::start(&TIDE_MILL).await;
    let model = Model::start([
        calls(&[
            ("search_web", json!({ "query": "Harrowmere closed", "max_results": 1 })),
            ("calculate", json!({ "expression": "1957 - 1793" })),
        ]),
        say("The mill closed in 1957 [1]. It worked for 164 years [2]."),
    ])
    .await;
    let app = App::with_model(&model).with_search(&searx.url);
    let turn = app.ask("How long did the Harrowmere mill work?").await;

    assert_eq!(turn["status"], "done");
    assert_eq!(turn["answer"], "The mill closed in 1957 [1]. It worked for 164 years [2].");
    let sources = json!([
        { "id": 1, "kind": "page", "title": "The tide mill at Harrowmere", "url": searx.site.url("/mill") },
        { "id": 2, "kind": "computation", "title": "1957 - 1793", "url": null },
    ]);
    assert_eq!(turn["sources"], sources);
    assert_eq!(turn["sentences"][0]["text"], "The mill closed in 1957.");
    assert_eq!(turn["sentences"][0]["passage"], "The mill closed in 1957, and reopened as a museum in 1984.");
    assert_eq!(
        (&turn["calls"][1]["arguments"], &turn["calls"][1]["ok"]),
        (&json!({ "expression": "1957 - 1793" }), &json!(true))
    );
    assert_eq!(turn["usage"], json!({ "input_tokens": 200, "output_tokens": 20 }));

    let results = model.heard("tool");
    assert!(
        results[0]
            .starts_with(&format!("[1] The tide mill at Harrowmere\n{}\n> The tide mill", searx.site.url("/mill")))
    );
    assert_eq!(results[1], "[2] 1957 - 1793\n> 1957 - 1793 = 164");
    assert!(app.has_stored("tool=\"calculate\" arguments=") && app.has_stored("status=Ok ms="), "calls are logged");
    assert_eq!(app.stored_turns().await, json!([turn]));
}

#[tokio::test]
async fn a_follow_up_extends_an_unchanged_prompt_and_keeps_source_numbers() {
    let site = Site::start().await;
    let (mill, ferry) = (
        site.put("/mill", Page::article("Mill", "It closed.")),
        site.put("/ferry", Page::article("Ferry", "It runs.")),
    );
    let model = Model::start([
        call("fetch_url", json!({ "url": mill })),
        say("It closed [1]."),
        calls(&[
            ("fetch_url", json!({ "url": ferry })),
            ("fetch_url", json!({ "url": format!("{mill}?utm_source=x#top") })),
        ]),
        say("It runs [2]."),
    ])
    .await;
    let app = App::with_model(&model);
    let first = app.ask("The mill?").await;
    let second = app.json(&["ask", "And the ferry?", "--yes", "--session", first["session"].as_str().unwrap()]).await;

    assert_eq!(second["sources"].as_array().unwrap().len(), 2);
    assert!(model.heard("tool")[2].starts_with("[1] Mill"));
    let today = jiff::Timestamp::now().in_tz("Asia/Shanghai").unwrap().strftime("%A %F").to_string();
    assert_eq!(model.heard("user")[1], format!("(Today is {today}, time zone Asia/Shanghai.)\n\nAnd the ferry?"));
    for pair in model.requests().windows(2) {
        assert!(pair[1]["messages"].as_array().unwrap().starts_with(pair[0]["messages"].as_array().unwrap()));
        assert_eq!(pair[0]["tools"], pair[1]["tools"]);
    }
}

#[tokio::test]
async fn attachments_are_distinct_sources_whose_best_passages_open_the_prompt() {
    let model = Model::start([say("It is 4417 [2].")]).await;
    let app = App::with_model(&model);
    let filler = "The hall is swept every morning before the doors open.\n\n".repeat(500);
    app.file("a/notes.md", encoding_rs::GBK.encode("青溪水磨位于云岭县，始建于1821年，每天可以磨麦子三百斤。").0);
    app.file("b/notes.md", format!("{filler}The gate code is 4417.\n\n{filler}"));
    app.file("page.html", "<title>Hours</title><p>Open on <b>Sundays</b>.</p><script>hidden()</script>");
    let files = ["--attach", "a/notes.md", "--attach", "b/notes.md", "--attach", "page.html"];
    let turn = app.json(&[&["ask", "What is the gate code?", "--offline"], &files[..]].concat()).await;

    assert_eq!(
        turn["sources"].as_array().unwrap().iter().map(|s| &s["title"]).collect::<Vec<_>>(),
        ["notes.md", "notes.md", "page.html"]
    );
    let prompt = &model.heard("user")[0];
    assert!(
        ["[1] notes.md\n> 青溪水磨", "> The gate code is 4417.", "> Open on Sundays."]
            .iter()
            .all(|part| prompt.contains(part))
    );
    assert!(prompt.len() < 10_000 && !prompt.contains("hidden"));
    let offered: Vec<_> =
        model.requests()[0]["tools"].as_array().unwrap().iter().map(|t| t["function"]["name"].clone()).collect();
    assert!(
        offered[0] == "calculate" && !json!(offered).to_string().contains("fetch_url"),
        "offline, no web tool is offered"
    );
}

#[tokio::test]
async fn drafts_build_up_to_the_answer_without_resending_finished_blocks() {
    let paragraph = "word ".repeat(40);
    let model = Model::start([say(&[paragraph.as_str(); 4].join("\n\n"))]).await;
    let app = App::with_model(&model);
    let engine = app.engine();
    let mut running = engine.turns.ask(Ask { question: "Write.".into(), ..Ask::default() }).await.unwrap();
    let (mut drafted, mut kept, mut last) = (Vec::<Block>::new(), 0, None);
    while let Some(event) = running.events.recv().await {
        match event {
            Event::Draft { keep, blocks, .. } => {
                drafted.splice(keep.., blocks);
                kept = keep;
            }
            Event::Verdicts { .. } | Event::GridRow { .. } => unreachable!("no local checker is installed"),
            Event::Turn { turn, .. } => last = Some(*turn),
        }
    }
    let live = last.unwrap();
    assert_eq!((drafted.len(), &drafted), (4, &live.blocks));
    assert!(kept > 0);
    assert_eq!(engine.sessions.open(&running.session).unwrap().turns, [live]);
}

#[tokio::test]
async fn asking_again_takes_the_turn_s_place_and_attachments_and_keeps_the_old_one_in_the_record() {
    let model = Model::start([say("First try."), say("Second try.")]).await;
    let app = App::with_model(&model);
    app.file("notes.txt", "The gate code is 4417.");
    let session =
        app.json(&["ask", "The code?", "--attach", "notes.txt"]).await["session"].as_str().unwrap().to_owned();
    let engine = app.engine();
    let again =
        Ask { session: Some(session.clone()), question: "The code?".into(), replaces: Some(1), ..Ask::default() };
    let mut running = engine.turns.ask(again).await.unwrap();
    while running.events.recv().await.is_some() {}

    assert_eq!(
        engine.sessions.open(&session).unwrap().turns.iter().map(|turn| &turn.answer).collect::<Vec<_>>(),
        ["Second try."]
    );
    assert!(model.heard("assistant").is_empty() && model.heard("user")[0].contains("4417"));
    assert!(app.run(&["export", &session, "--format", "json"]).await.stdout.contains("First try."));
}

#[tokio::test]
async fn chat_holds_one_session_and_prints_no_control_codes() {
    let model = Model::start([say("Hello\u{1b}[2J."), say("It is 4417 [1].")]).await;
    let app = App::with_model(&model);
    app.file("my notes.txt", "The gate code is 4417.");
    let ran = app.run_with_input(&["chat"], "Hi\n\n/attach my notes.txt\nThe code?\n").await;
    assert!(ran.stdout.starts_with("Hello[2J.\n") && ran.stdout.contains("It is 4417 [1].\n"), "{}", ran.stdout);
    assert!(ran.stdout.contains("\nSources\n[1] my notes.txt\n"));
    assert_eq!((ran.code, model.heard("user").len()), (0, 2));
}

#[tokio::test]
async fn effort_scales_the_steps_that_a_model_gets() {
    for (effort, steps) in [("quick", 1), ("standard", 3), ("thorough", 9)] {
        let model = Model::answering(|request| match request["tool_choice"].as_str() {
            Some("none") => say("Enough."),
            _ => call(
                "calculate",
                json!({ "expression": format!("{} + 1", request["messages"].as_array().unwrap().len()) }),
            ),
        });
        let model = model.await;
        let app = App::with_model(&model).with_settings("[limits]\nsteps = 3");
        let turn = app.json(&["ask", "Count on.", "--effort", effort]).await;
        assert_eq!(turn["calls"].as_array().unwrap().len(), steps, "{turn}");
    }
}
