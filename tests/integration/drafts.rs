//! `check`, of the user's own text.

use serde_json::{Value, json};

use crate::support::*;

async fn checked(app: &App, arguments: &[&str]) -> (Vec<Value>, Ran) {
    let ran = app.run(&[&["--json", "check"], arguments].concat()).await;
    (ran.stdout.lines().map(|line| line.parse().unwrap()).collect(), ran)
}

#[tokio::test]
async fn sound_claims_a_wrong_figure_and_a_dead_link_come_back_marked() {
    let web = Searx::start(&TIDE_MILL).await;
    let app = App::new().with_search(&web.url);
    let (mill, dead) = (web.site.url(TIDE_MILL[0].0), web.site.url("/gone"));
    app.file(
        "draft.md",
        format!(
            "# Notes on Harrowmere\n\nHere is what I found. The tide mill at Harrowmere was built in 1793 by Agnes Thorne [1]. \
             Its pond holds [24,000 cubic metres]({mill}) of water at a spring tide. A chain ferry crosses the river Ember every \
             twenty minutes.\n\n- At Harrowmere the spring tidal range is 4.2 metres.\n- Otters were seen breeding under the quay in 2019 [2].\n\n\
             ## Sources\n\n[1]: {mill}\n[2]: {dead}\n"
        )
        ,
    );
    let (lines, ran) = checked(&app, &["draft.md"]).await;
    let marks: Vec<Value> = lines.iter().map(|line| json!([line["verdict"], line["flags"]])).collect();
    let expected = json!([
        ["unchecked", ["words_match"]],
        ["unsupported", ["conflict", "number"]],
        ["supported", []],
        ["supported", []],
        ["uncited", ["unopened_link"]]
    ]);
    assert_eq!((json!(marks), ran.code), (expected, 0), "{}{}", ran.stdout, ran.stderr);
    assert!(
        lines[1]["passage"].as_str().unwrap().contains("42,000")
            && lines[2]["url"].as_str().unwrap().ends_with("/ferry")
    );
    assert!(ran.stderr.contains("chain ferry crosses river Ember") && !ran.stderr.contains("Agnes"), "{}", ran.stderr);

    let turn = &app.stored_turns().await[0];
    assert!(
        turn["answer"].as_str().unwrap().starts_with("# Notes on Harrowmere\n\nHere is what I found. The tide mill"),
        "{turn}"
    );
    assert!(turn["sources"].as_array().unwrap().iter().all(|source| source["url"].is_string()), "{turn}");

    let elsewhere = App::new();
    app.run(&["export", turn["session"].as_str().unwrap(), "-o", &elsewhere.path("draft.json").to_string_lossy()])
        .await;
    assert_eq!(elsewhere.json(&["import", "draft.json"]).await["sessions"][0]["corrected"], 0);
}

#[tokio::test]
async fn a_draft_is_not_its_own_evidence_in_the_library_or_on_the_web() {
    let draft = "The lighthouse at Quillhaven was painted green in 1911 by order of the harbour board. Its keeper raised goats on the roof.";
    let web = Searx::start(&[("/blog", "My blog", draft), TIDE_MILL[0]]).await;
    let app = App::new().with_search(&web.url);
    app.file("notes/draft.txt", format!("{draft}\n\n青溪水磨始建于1821年，位于云岭县。"));
    app.file("notes/县志.txt", "本县水利甚多。青溪水磨始建于1812年，位于云岭县。其后屡经修缮，至今尚存。");
    app.json(&["library", "add", "notes"]).await;
    let (lines, ran) = checked(&app, &["notes/draft.txt"]).await;
    let verdicts: Vec<&Value> = lines.iter().map(|line| &line["verdict"]).collect();
    assert_eq!(verdicts, ["uncited", "uncited", "unsupported"], "{}", ran.stdout);
    assert!(lines[2]["passage"].as_str().unwrap().contains("1812") && !web.site.visits("/blog").is_empty());
}

#[tokio::test]
async fn searches_that_the_user_declines_are_not_made() {
    use footnote_protocol::record::Job;
    use footnote_protocol::{Event, TurnStatus, Verdict};

    let search = Site::start().await;
    let app = App::new().with_search(&search.origin);
    let (engine, question) = (app.engine(), "The merger with Quillfeather closes on 3 March.".into());
    let mut running = engine
        .turns
        .ask(footnote_protocol::window::Ask { question, job: Job::CheckDraft, ..Default::default() })
        .await
        .unwrap();
    let mut last = None;
    while let Some(Event::Turn { turn, .. }) = running.events.recv().await {
        for call in turn.calls() {
            engine.turns.active.decide(&running.session, call.id, footnote_engine::Decision::Refused);
        }
        last = Some(turn);
    }
    let turn = last.unwrap();
    assert_eq!(
        (turn.status, turn.sentences[0].verdict, search.visits("").len()),
        (TurnStatus::Done, Verdict::Uncited, 0)
    );

    app.file("empty.md", "# A title\n\nWhat do you think?");
    assert_eq!(app.json(&["check", "empty.md"]).await["error"]["code"], "draft_has_no_claims");
}
