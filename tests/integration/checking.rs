//! The citation check in a whole turn: marks, the judge and the repair. Its rules are tested in `evidence`.

use serde_json::{Value, json};

use crate::support::*;

/// Asks about the attached mill article, with `[check]` set as given.
async fn ask(model: &Model, check: &str, flags: &[&str]) -> (App, Ran) {
    let app = App::new().with_model_at(&model.url).with_settings(&format!("[check]\n{check}"));
    app.file("mill.txt", TIDE_MILL[0].2);
    let ran = app.run(&[&["ask", "Tell me about the mill.", "--attach", "mill.txt"], flags].concat()).await;
    (app, ran)
}

fn column(turn: &Value, field: &str) -> Value {
    turn["sentences"].as_array().unwrap().iter().map(|sentence| sentence[field].clone()).collect()
}

#[tokio::test]
async fn the_terminal_and_the_export_show_the_exceptions() {
    let answer = "It was built in 1793 by Agnes Thorne. The mill closed in 1958 [1]. Otters nest under its sluice [7].";
    let (app, ran) = ask(&Model::start([say(answer)]).await, "judge = false\nrepair = false", &[]).await;
    let expected = "\
It was built in 1793 by Agnes Thorne [1]. The mill closed in 1958 [1]. Otters nest under its sluice [7].

1 of 3 sentences found in their sources
✓ Found in source: It was built in 1793 by Agnes Thorne.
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
    assert_eq!(column(&turn, "flags"), json!([[], ["conflict", "number"], ["no_such_source"]]));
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
async fn the_judge_gets_the_doubtful_sentences_in_one_request_and_cannot_invent_a_passage() {
    let answer = "The mill closed in 1957 [1]. 这座水磨由一位磨坊主建造[1]。水磨曾被用作监狱[1]。水磨旁有一座教堂[1]。水磨建于1794年[1]。";
    let script = || [say(answer), say("S1: supported P1\n**S2**: unsupported\nS3: supported P99\nS4: supported P1")];
    let model = Model::start(script()).await;
    let turn = ask(&model, "repair = false", &["--json"]).await.1.json();
    assert_eq!(column(&turn, "verdict"), json!(["supported", "supported", "unsupported", "unchecked", "unsupported"]));
    assert_eq!(column(&turn, "method"), json!(["text", "model", "model", "text", "text"]));
    assert!(turn["sentences"][1]["passage"].as_str().unwrap().contains("by the miller Agnes Thorne"));
    let question = &model.heard("user")[0];
    assert!(
        question.contains("P1: The tide mill") && question.ends_with("S3 (P1): 水磨旁有一座教堂。\n"),
        "{question}"
    );
    assert_eq!((model.requests().len(), &turn["usage"]["input_tokens"]), (2, &json!(200)));

    let unjudged = ask(&Model::start(script()).await, "judge = false\nrepair = false", &["--json"]).await.1.json();
    assert_eq!(
        column(&unjudged, "verdict"),
        json!(["supported", "unchecked", "unchecked", "unchecked", "unsupported"])
    );
}

#[tokio::test]
async fn a_judge_that_fails_costs_only_its_verdicts() {
    let (_, ran) = ask(&Model::start([say("这座水磨由一位磨坊主建造[1]。")]).await, "", &["--json"]).await;
    assert_eq!((ran.code, column(&ran.json(), "verdict")), (0, json!(["unchecked"])));
    assert!(ran.stderr.contains("could not be asked about the doubtful sentences"));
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
        (&json!(second), json!(["supported", "supported", "unsupported"]))
    );
    assert!(
        model.heard("user")[1].contains("- “The mill closed in 1958.” The source says otherwise: “1957”, not “1958”.")
    );
    assert_eq!(model.requests().len(), 3);

    let engine = app.engine();
    let stored = engine.session(turn["session"].as_str().unwrap()).unwrap().turns.remove(0);
    assert_eq!(stored.first_version.unwrap().sentences[0].text, "The mill closed in 1958.");
}

#[tokio::test]
async fn a_repair_that_fails_or_loses_the_answer_leaves_the_first_version() {
    let first = "It was built in 1793 by Agnes Thorne [1]. The mill closed in 1958 [1].";
    for attempt in [vec![say("Sorry about that.")], vec![Turn::Die("It was built"), Turn::Refuse(402, None, json!({}))]]
    {
        let model = Model::start([vec![say(first)], attempt].concat()).await;
        let (_, ran) = ask(&model, "judge = false", &["--json"]).await;
        let turn = ran.json();
        assert_eq!(
            (ran.code, &turn["answer"], column(&turn, "verdict")),
            (0, &json!(first), json!(["supported", "unsupported"]))
        );
        assert!(ran.stderr.contains("stands as it was"));
    }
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

#[tokio::test]
#[ignore = "downloads a model of 576 MB, once"]
async fn the_local_checker_is_installed_on_request_and_its_verdicts_follow_the_answer() {
    use footnote_protocol::{Event, Method, TurnStatus, Verdict};

    let model =
        Model::start([say("The miller sold the wheel to the smith [1]. The smith paid the miller in grain [1].")])
            .await;
    let app = App::with_model(&model);
    assert_eq!(app.json(&["setup", "checker"]).await["error"]["code"], "download_not_confirmed");
    let installer =
        footnote_engine::Engine::open_at(&test_cache().join("checker-home"), env!("CARGO_BIN_EXE_footnote").as_ref())
            .unwrap();
    installer.setup_checker(&|_, _| {}).await.unwrap();
    let engine = app.engine();
    std::fs::create_dir_all(engine.checker_folder()).unwrap();
    for asset in footnote_setup::CHECKER.assets {
        std::fs::copy(installer.checker_folder().join(asset.name), engine.checker_folder().join(asset.name)).unwrap();
    }

    app.file(
        "sale.txt",
        "The miller sold the wheel to the smith. The miller was paid by the smith with sacks of grain.",
    );
    let ask = footnote_protocol::window::Ask {
        question: "Who sold it?".into(),
        attachments: vec![app.path("sale.txt")],
        ..Default::default()
    };
    let mut running = engine.ask(ask).await.unwrap();
    let mut events = Vec::new();
    while let Some(event) = running.events.recv().await {
        events.push(event);
    }
    let [.., Event::Turn { turn, .. }, Event::Verdicts { sentences, .. }] = &events[..] else { panic!("{events:?}") };
    assert_eq!((turn.status, turn.sentences[0].method), (TurnStatus::Done, Method::Text));
    assert!(
        sentences.iter().all(|sentence| (sentence.method, sentence.verdict) == (Method::Local, Verdict::Supported)),
        "{sentences:?}"
    );

    let next = app.json(&["ask", "6*7", "--model", "none", "--session", &running.session]).await;
    assert_eq!(
        (&next["status"], &app.stored_turns().await[0]["sentences"][0]["method"]),
        (&json!("done"), &json!("local"))
    );
    app.file(
        "claims.jsonl",
        json!({ "claim": "The wheel spins in winter.", "source": "The wheel stands still in winter." }).to_string(),
    );
    let checked = app.json(&["check", "claims.jsonl"]).await;
    assert!(checked["method"] == "local" && checked["verdict"] != "supported", "{checked}");
    app.run(&["setup", "checker", "--remove"]).await;
    assert_eq!(app.json(&["check", "claims.jsonl"]).await["verdict"], "supported", "the words alone mislead");
}
