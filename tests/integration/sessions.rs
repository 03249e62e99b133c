//! Living with many sessions: finding, changing and deleting them, and what they add up to.

use footnote_engine::Engine;
use footnote_protocol::history::{Tally, UnsentQuestion};
use footnote_protocol::record::ItemId;
use footnote_protocol::window::Ask;
use footnote_protocol::{Event, Session};
use serde_json::{Value, json};

use crate::support::*;

/// The last event's versions.
async fn ask(engine: &Engine, session: &str, question: &str, replaces: Option<ItemId>) -> Vec<ItemId> {
    let ask = Ask { session: Some(session.into()), question: question.into(), replaces, ..Ask::default() };
    let (mut running, mut versions) = (engine.turns.ask(ask).await.unwrap(), Vec::new());
    while let Some(event) = running.events.recv().await {
        if let Event::Turn { turn, .. } = event {
            versions = turn.versions;
        }
    }
    versions
}

fn id(turn: &Value) -> &str {
    turn["session"].as_str().unwrap()
}

fn answers(session: &Session) -> Vec<&str> {
    session.turns.iter().map(|turn| turn.answer.as_str()).collect()
}

async fn titles(app: &App, words: &[&str]) -> Vec<String> {
    let found = app.json(&[&["history"], words].concat()).await;
    found.as_array().unwrap().iter().map(|one| one["title"].as_str().unwrap().into()).collect()
}

#[tokio::test]
async fn a_search_finds_titles_then_turns_then_sources_in_both_languages() {
    let site = Site::start().await;
    let url = site
        .put("/mill", Page::article("青溪水磨", "青溪水磨始建于1821年，磨坊旁有一座石桥。The Café has a waterwheel."));
    let model = Model::start([
        say("Round."),
        say("It has a **water**wheel of oak [7]."),
        call("fetch_url", json!({ "url": url })),
        say("始建于1821年[1]。"),
    ])
    .await;
    let app = App::with_model(&model);
    for question in ["What shape is a waterwheel?", "What drives the mill?", "水磨是哪年建的？"] {
        app.ask(question).await;
    }
    let all = ["What shape is a waterwheel?", "What drives the mill?", "水磨是哪年建的？"];
    assert_eq!(titles(&app, &["search", "WATERWH"]).await, all);
    for (query, expected) in [
        ("drives oak", &all[1..2]),
        ("石桥", &all[2..]),
        ("桥", &all[2..]),
        ("cafe 1821", &all[2..]),
        ("wheel", &[]),
        ("oak 石桥", &[]),
        ("\"oak\" * (", &all[1..2]),
        ("oak OR NOT _title", &[]),
        ("?!", &[]),
    ] {
        assert_eq!(titles(&app, &["search", query]).await, expected, "{query}");
    }

    let printed = app.run(&["history", "search", "waterwheel"]).await.stdout;
    assert!(printed.contains("  Answer: It has a «waterwheel» of oak.\n"), "{printed}");
    assert!(printed.contains("  [1] 青溪水磨: …") && printed.contains("has a «waterwheel»."), "{printed}");
    let found = app.json(&["history", "search", "石桥"]).await[0].take();
    let place = &found["matches"][0]["place"];
    let spans: Vec<_> = serde_json::from_value(place["highlights"].clone()).unwrap();
    let opened = app.engine().snapshot(id(&found), place["snapshot"].as_u64().unwrap() as u32, &spans).unwrap();
    assert_eq!(
        opened.parts.iter().filter(|part| part.highlighted).map(|part| &part.text).collect::<Vec<_>>(),
        ["石桥"]
    );
}

#[tokio::test]
async fn an_edited_question_keeps_the_earlier_answers_and_either_branch_goes_on() {
    let model = Model::start(["One.", "Two.", "Three.", "Deux.", "Four.", "Uno."].map(say)).await;
    let app = App::with_model(&model);
    let (first, engine) = (app.ask("First?").await, app.engine());
    let session = id(&first);
    ask(&engine, session, "Second?", None).await;
    ask(&engine, session, "Third?", None).await;
    let old = engine.sessions.open(session).unwrap().turns[1].id;
    let versions = ask(&engine, session, "Deuxième?", Some(old)).await;
    let edited = engine.sessions.open(session).unwrap();
    assert_eq!((answers(&edited), &edited.turns[1].versions), (vec!["One.", "Deux."], &vec![old, edited.turns[1].id]));
    assert_eq!((&versions, edited.turns[0].versions.len()), (&edited.turns[1].versions, 0));

    let hidden = app.json(&["history", "search", "three"]).await[0]["matches"][0]["place"]["turn"].as_u64().unwrap();
    assert_eq!(answers(&engine.sessions.show_turn(session, hidden as u32).unwrap()), ["One.", "Two.", "Three."]);
    assert!(app.run(&["export", session, "--format", "md"]).await.stdout.contains("Three."));
    let restored = App::new();
    restored.file("one.json", app.run(&["export", session, "--format", "json"]).await.stdout);
    restored.json(&["import", "one.json"]).await;
    assert_eq!(restored.engine().sessions.open(session).unwrap().turns, engine.sessions.open(session).unwrap().turns);

    app.follow_up(&first, "Fourth?").await;
    assert!(!model.requests().last().unwrap().to_string().contains("Deux"));
    assert_eq!(answers(&engine.sessions.show_turn(session, versions[1]).unwrap()), ["One.", "Deux."]);
    assert_eq!(ask(&engine, session, "Primero?", Some(1)).await.len(), 2);
    // Each branch comes back as it was left.
    assert_eq!(answers(&engine.sessions.show_turn(session, 1).unwrap()), ["One.", "Deux."]);
    assert_eq!(answers(&engine.sessions.show_turn(session, old).unwrap()), ["One.", "Two.", "Three.", "Four."]);
    assert_eq!(engine.sessions.show_turn(session, 2).unwrap_err().code(), "no_such_turn");
}

#[tokio::test]
async fn a_session_is_renamed_pinned_and_hidden_until_its_deletion_is_undone_or_ended() {
    let app = App::new();
    let (old, _, engine) = (app.ask("1+1").await, app.ask("2+2").await, app.engine());
    assert_eq!(titles(&app, &["search", "sums"]).await, [""; 0]);
    engine.sessions.rename(id(&old), "  Small\nsums ").unwrap();
    for unfit in [" ", &"x".repeat(201)] {
        assert_eq!(engine.sessions.rename(id(&old), unfit).unwrap_err().code(), "title_unfit");
    }
    assert_eq!(titles(&app, &["list"]).await, ["2+2", "Small sums"]);
    engine.sessions.pin(id(&old), true).unwrap();
    assert_eq!(titles(&app, &["list"]).await, ["Small sums", "2+2"]);

    engine.sessions.discard(id(&old)).unwrap();
    assert_eq!((titles(&app, &["list"]).await.len(), titles(&app, &["search", "sums"]).await.len()), (1, 0));
    engine.sessions.restore(id(&old)).unwrap();
    engine.sessions.delete_discarded();
    assert_eq!(titles(&app, &["search", "sums"]).await, ["Small sums"]);
    engine.sessions.discard(id(&old)).unwrap();
    engine.sessions.delete_discarded();
    assert_eq!(engine.sessions.restore(id(&old)).unwrap_err().code(), "no_such_session");
}

#[tokio::test]
async fn nothing_of_a_deleted_session_is_left_in_the_data_folder() {
    let searx = Searx::start(&[("/quay", "Quay", "The zugzwang quay was built of qoppastone.")]).await;
    let model = Model::start([
        say("Kept."),
        calls(&[
            ("search_web", json!({ "query": "zugzwang" })),
            ("write_file", json!({ "path": "notes.txt", "content": "xylograph" })),
        ]),
        say("It is of qoppastone, and 鼯鼠 live there [2]."),
    ])
    .await;
    let app = App::with_model(&model).with_search(&searx.url);
    app.file("sales.csv", "name,count\njerboa,3\n");
    app.ask("Something to keep").await;
    let turn = app.json(&["ask", "What is vexillology?", "--attach", "sales.csv"]).await;
    // The window stays open, and so keeps the write-ahead log from being cleared away.
    let engine = app.engine();
    let unsent = UnsentQuestion { session: Some(id(&turn).into()), text: "kumquat".into(), ..Default::default() };
    engine.sessions.save_unsent(&unsent).unwrap();
    assert_eq!((engine.sessions.unsent().unwrap(), titles(&app, &["search", "鼯鼠"]).await.len()), (vec![unsent], 1));

    // The index stores a word without the letters that it shares with the one before.
    let traces = ["ugzwang", "oppastone", "ylograph", "erboa", "exillology", "umquat", "鼠"];
    assert_eq!(traces.map(|trace| app.has_stored(trace)), [true; 7]);
    assert_eq!(app.run(&["history", "delete", id(&turn)]).await.code, 0);
    assert_eq!(traces.iter().filter(|trace| app.has_stored(trace)).collect::<Vec<_>>(), [&""; 0]);
    assert_eq!(titles(&app, &["search", "keep"]).await, ["Something to keep"]);
}

#[tokio::test]
async fn one_session_that_cannot_be_read_stops_neither_a_search_nor_a_backup() {
    let app = App::new();
    let (spoiled, _) = (app.ask("11*11").await, app.ask("11*12").await);
    let db = rusqlite::Connection::open(app.path("data/history.db")).unwrap();
    db.execute("UPDATE items SET entry = '{}' WHERE session = ?", [id(&spoiled)]).unwrap();
    assert_eq!(titles(&app, &["search", "11"]).await, ["11*12"]);
    let ran = app.run(&["export", "--all", "-o", "all.json"]).await;
    assert!(ran.stderr.contains("11*11 is left out") && app.read("all.json").contains("11*12"), "{}", ran.stderr);
}

#[tokio::test]
async fn activity_counts_the_calls_and_failures_of_each_tool_and_model() {
    let sum = |expression| ("calculate", json!({ "expression": expression }));
    let model = Model::start([calls(&[sum("6*7"), sum("1/0")]), say("42 [1].")]).await.requiring("right");
    let (mut app, tally) = (App::with_model(&model), |one: &Tally| (one.name.clone(), one.calls, one.failures));
    assert_eq!(app.ask("Refused").await["status"], "failed");
    app = app.with_env("FOOTNOTE_KEY_WORK", "right");
    let turn = app.ask("Six sevens?").await;
    for days in [Some(1), None] {
        let activity = app.engine().sessions.activity(days).await.unwrap();
        assert_eq!(activity.questions, 2);
        assert_eq!(activity.tools.iter().map(tally).collect::<Vec<_>>(), [("calculate".into(), 2, 1)]);
        assert_eq!(activity.models.iter().map(tally).collect::<Vec<_>>(), [("scripted".into(), 3, 1)]);
        assert_eq!(json!(activity.models[0].input_tokens), turn["usage"]["input_tokens"]);
    }
    assert_eq!(app.engine().sessions.activity(Some(0)).await.unwrap().questions, 0);
}

#[tokio::test]
async fn standing_instructions_reach_the_model_and_the_chosen_language_the_terminal() {
    let model = Model::start([say("Aye.")]).await;
    let app = App::with_model(&model);
    let engine = app.engine();
    assert_eq!(engine.config.save_instructions(&"长".repeat(4001)).unwrap_err().code(), "instructions_too_long");
    engine.config.save_instructions("Use \"metric\" units.\n[limits]").unwrap();
    app.ask("Ready?").await;
    assert!(model.heard("system")[0].ends_with("\nUse \"metric\" units.\n[limits]"));

    engine.config.save_interface(serde_json::from_value(json!({ "language": "zh" })).unwrap()).unwrap();
    assert_eq!(app.run(&["history", "search", "absent"]).await.stdout, "没有同时包含这些词的会话。\n");
}

#[tokio::test]
async fn completions_name_the_commands_and_make_no_data_folder() {
    let app = App::new().with_env("FOOTNOTE_HOME", "unmade");
    assert!(app.run(&["completions", "fish"]).await.stdout.contains("-a \"history\""));
    assert!(!app.path("unmade").exists());
}
