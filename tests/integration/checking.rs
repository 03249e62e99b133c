//! The citation check in a whole turn: marks and the repair. Its rules are tested in `evidence`.

use serde_json::{Value, json};

use crate::support::*;

/// Asks about the attached mill article, with `[check]` set as given.
pub async fn ask(model: &Model, check: &str, flags: &[&str]) -> (App, Ran) {
    let app = App::new().with_model_at(&model.url).with_settings(&format!("[check]\n{check}"));
    app.file("mill.txt", TIDE_MILL[0].2);
    let ran = app.run(&[&["ask", "Tell me about the mill.", "--attach", "mill.txt"], flags].concat()).await;
    (app, ran)
}

pub fn column(turn: &Value, field: &str) -> Value {
    turn["sentences"].as_array().unwrap().iter().map(|sentence| sentence[field].clone()).collect()
}

#[tokio::test]
async fn the_terminal_and_the_export_show_the_exceptions() {
    let answer = "It was built in 1793 by Agnes Thorne. The mill closed in 1958 [1]. Otters nest under its sluice [7].";
    let (app, ran) = ask(&Model::start([say(answer)]).await, "judge = false\nrepair = false", &[]).await;
    let expected = "\
It was built in 1793 by Agnes Thorne [1]. The mill closed in 1958 [1]. Otters nest under its sluice [7].

1 sentence matches its source’s words; its meaning was not checked
· Words match the source: It was built in 1793 by Agnes Thorne.
  Now cites [1]
✗ Not found in source: The mill closed in 1958.
  The source says otherwise: “1957”, not “1958”
  [1] > The mill closed in 1957, and reopened as a museum in 1984.
✗ Not found in source: Otters nest under its sluice.
  There is no source [7]

Sources
[1] mill.txt
[7] (no such source)
";
    assert_eq!((ran.code, &*ran.stdout), (0, expected));
    let turn = app.stored_turns().await[0].take();
    assert_eq!(column(&turn, "flags"), json!([["words_match"], ["conflict", "number"], ["no_such_source"]]));
    let exported = app.run(&["export", turn["session"].as_str().unwrap()]).await.stdout;
    assert!(
        exported.contains("The mill closed in 1958 [^1]. **(✗ Not found in source: The source says otherwise"),
        "{exported}"
    );
}

#[tokio::test]
async fn references_after_an_empty_search_invent_no_source() {
    let site = Site::start().await;
    site.put("/search", Page::json(json!({ "results": [] })));
    let invented = "Otters nest under the sluice [1].\n\n[1]: https://otters.example/study";
    let model = Model::start([
        call("search_web", json!({ "query": "otters" })),
        say(invented),
        say("Nothing was found about otters."),
    ])
    .await;
    let turn = App::new().with_model_at(&model.url).with_search(&site.origin).ask("Where do otters nest?").await;
    assert!(model.heard("user")[1].contains("There is no source [1]"));
    assert_eq!((&turn["sources"], &turn["answer"]), (&json!([]), &json!("Nothing was found about otters.")));
}

#[tokio::test]
async fn an_answer_with_no_source_gets_one_note_and_costs_no_further_request() {
    let model =
        Model::start([say("Otters are mammals that live beside rivers. They eat fish, frogs and crayfish.")]).await;
    let ran = App::new().with_model_at(&model.url).run(&["ask", "What is an otter?"]).await;
    assert!(
        ran.stdout.ends_with("crayfish.\n\nThis answer used no source, so nothing in it was checked.\n"),
        "{}",
        ran.stdout
    );
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn unsupported_sentences_go_back_once_and_what_still_fails_stays_marked() {
    let first = "The mill closed in 1958 [1]. It worked for 170 years [1]. Its pond holds 45,000 cubic metres [1].";
    let second = "The mill closed in 1957 [1]. It worked for 164 years [2]. Its pond holds 45,000 cubic metres [1].";
    let model =
        Model::start([say(first), call("calculate", json!({ "expression": "1957 - 1793" })), say(second)]).await;
    let (app, ran) = ask(&model, "judge = false", &["--json"]).await;
    let turn = ran.json();
    assert_eq!(
        (&turn["answer"], column(&turn, "verdict")),
        (&json!(second), json!(["unchecked", "unchecked", "unsupported"]))
    );
    assert!(
        model.heard("user")[1].contains("- “The mill closed in 1958.” The source says otherwise: “1957”, not “1958”.")
    );
    assert_eq!(model.requests().len(), 3);

    let engine = app.engine();
    let stored = engine.sessions.open(turn["session"].as_str().unwrap()).unwrap().turns.remove(0);
    assert_eq!(stored.first_version.unwrap().sentences[0].text, "The mill closed in 1958.");
}

#[tokio::test]
async fn a_repair_that_fails_loses_the_answer_or_changes_nothing_leaves_the_first_version() {
    let first = "It was built in 1793 by Agnes Thorne [1]. The mill closed in 1958 [1].";
    for attempt in [
        vec![say("Sorry about that.")],
        vec![say(first)],
        vec![Turn::Die("It was built"), Turn::Refuse(402, None, json!({}))],
    ] {
        let model = Model::start([vec![say(first)], attempt].concat()).await;
        let (app, ran) = ask(&model, "judge = false", &["--json"]).await;
        let turn = ran.json();
        assert_eq!(
            (ran.code, &turn["answer"], column(&turn, "verdict")),
            (0, &json!(first), json!(["unchecked", "unsupported"]))
        );
        assert!(ran.stderr.contains("so it is unchanged"));
        let stored = app.engine().sessions.open(turn["session"].as_str().unwrap()).unwrap().turns.remove(0);
        assert_eq!((stored.status, stored.first_version), (footnote_protocol::TurnStatus::Done, None));
    }
}

#[tokio::test]
async fn a_sentence_that_only_lacks_its_sources_words_is_not_sent_back() {
    let model = Model::start([say("Otters nest under its sluice [1].")]).await;
    let turn = ask(&model, "judge = false", &["--json"]).await.1.json();
    assert_eq!((column(&turn, "verdict"), model.requests().len()), (json!(["unsupported"]), 1));
}

#[tokio::test]
async fn a_copied_answer_keeps_its_marks() {
    let model = Model::start([say(
        "## The mill closed in 1958\n\nIt was built in 1793 [1]. It reopened as a museum in 1985 [1].",
    )])
    .await;
    let (app, ran) = ask(&model, "judge = false\nrepair = false", &["--json"]).await;
    let (engine, session) = (app.engine(), ran.json()["session"].as_str().unwrap().to_owned());
    let copied = engine.answer_with_marks(&session, engine.sessions.open(&session).unwrap().turns[0].id).unwrap();
    let mark =
        |said, claimed| format!("**(✗ Not found in source: The source says otherwise: “{said}”, not “{claimed}”)**");
    let expected = format!(
        "## The mill closed in 1958 {}\n\nIt was built in 1793 [1]. It reopened as a museum in 1985 [1]. {}",
        mark(1957, 1958),
        mark(1984, 1985)
    );
    assert_eq!(copied, expected);
}

#[tokio::test]
async fn the_old_text_of_a_library_file_supports_no_new_answer() {
    let answer = || say("The rent of the flat is 900 euros [1].");
    let model = Model::start([call("search_library", json!({ "query": "rent" })), answer(), answer()]).await;
    let app = App::with_model(&model);
    app.file("notes/lease.txt", "The rent of the flat is 900 euros.");
    app.json(&["library", "add", "notes"]).await;
    let first = app.ask("What is my rent?").await;
    app.file("notes/lease.txt", "The rent of the flat is 950 euros. It was raised.");
    let second = app.follow_up(&first, "Say that again.").await;
    assert_eq!([column(&first, "verdict"), column(&second, "verdict")], [json!(["supported"]), json!(["unsupported"])]);
    assert_eq!(app.stored_turns().await[0]["sentences"][0]["verdict"], "supported");
}

#[tokio::test]
async fn check_gives_a_line_for_each_claim_however_the_file_was_saved() {
    let claim = |id: Value, claim: &str| json!({ "id": id, "claim": claim, "source": "青溪水磨始建于1821年。The mill closed in 1957." });
    let claims = [claim(json!("a"), "The mill closed in 1957 [3]."), claim(json!(2), "青溪水磨始建于1812年。")];
    let lines = format!("{}\r\n\r\n{}\r\n", claims[0], claims[1]);
    let app = App::new();
    app.file("plain.jsonl", &lines);
    app.file("utf16.jsonl", format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    app.file("list.json", format!("{:#}", json!(claims)));
    for file in ["plain.jsonl", "utf16.jsonl", "list.json"] {
        let ran = app.run(&["check", file, "--json"]).await;
        let found: Vec<Value> = ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
        let found: Vec<Value> =
            found.iter().map(|line| json!([line["id"], line["verdict"], line["flags"], line["method"]])).collect();
        assert_eq!(
            (ran.code, json!(found)),
            (0, json!([["a", "supported", [], "text"], [2, "unsupported", ["conflict", "number"], "text"]]))
        );
    }
    app.file("broken.jsonl", format!("{{\"claim\": \"No source.\"}}\n{lines}"));
    let ran = app.run(&["check", "broken.jsonl"]).await;
    assert!(ran.code == 1 && ran.stderr.contains("Line 1 of broken.jsonl") && ran.stdout.contains("✓ Found in source"));
}
