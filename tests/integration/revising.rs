//! New versions of a report, an answer and a draft.

use footnote_engine::Engine;
use footnote_protocol::record::Job;
use footnote_protocol::revision::{Change, Compared, Part, Revision};
use footnote_protocol::window::Ask;
use footnote_protocol::{Flag, Verdict};
use serde_json::{Value, json};

use crate::support::*;

async fn revise(engine: &Engine, session: &str, part: Part, change: Change) -> footnote_protocol::Turn {
    let revision = Some(Revision { base: engine.sessions.latest_report(session).unwrap(), part, change });
    let ask = Ask { session: Some(session.into()), job: Job::Revise, revision, ..Ask::default() };
    let mut running = engine.turns.ask(ask).await.unwrap();
    while let Some(event) = running.events.recv().await {
        if let footnote_protocol::Event::Turn { turn, .. } = event {
            turn.calls().for_each(|call| engine.turns.active.decide(session, call.id, footnote_engine::Decision::Once));
        }
    }
    engine.sessions.open(session).unwrap().turns.pop().unwrap()
}

fn sentence(index: usize) -> Part {
    Part::Sentences { first: index, last: index }
}

#[tokio::test]
async fn one_section_changes_and_the_rest_keeps_its_words_and_verdicts() {
    let (web, model) = (mill_web().await, Model::answering(researcher).await);
    let app = App::with_model(&model).with_search(&web.url);
    let first = app.json(&["ask", "--deep", SUBJECT]).await;
    let session = first["session"].as_str().unwrap();

    let second = app.json(&["revise", session, r#"Write "24,000" for "42,000""#, "--section", "3"]).await;
    let text = |turn: &Value| turn["answer"].as_str().unwrap().to_owned();
    assert_eq!((text(&second), &second["version"]), (text(&first).replace("42,000", "24,000"), &json!(2)));
    let pairs = first["sentences"].as_array().unwrap().iter().zip(second["sentences"].as_array().unwrap());
    let changed: Vec<&Value> = pairs.filter(|(old, new)| old != new).map(|(_, new)| &new["verdict"]).collect();
    assert_eq!(changed, ["unsupported"]);
    assert!(std::fs::read_to_string(second["files"][0].as_str().unwrap()).unwrap().contains("24,000"));

    let (newest, oldest) =
        (app.run(&["export", session, "--clean"]).await, app.run(&["export", session, "--turn", "1"]).await);
    assert!(newest.stdout.matches("24,000").count() == 1 && !newest.stdout.contains('✗'), "{}", newest.stdout);
    assert!(newest.stderr.contains("did not pass the check") && !oldest.stdout.contains("24,000"), "{}", newest.stderr);
    for (arguments, code) in [
        (["Nothing", "--section", "2"], "revision_changed_nothing"),
        (["Shorter", "--section", "9"], "no_such_section"),
        (["Shorter", "--model", "none"], "revision_needs_model"),
    ] {
        assert_eq!(app.json(&[&["revise", session], &arguments[..]].concat()).await["error"]["code"], code);
    }

    let elsewhere = App::new();
    app.run(&["export", session, "-o", &elsewhere.path("all.json").to_string_lossy()]).await;
    assert_eq!(elsewhere.json(&["import", "all.json"]).await["sessions"][0]["corrected"], 0);
    assert_eq!(elsewhere.run(&["export", session, "--clean"]).await.stdout, newest.stdout);
}

#[tokio::test]
async fn a_drafts_marked_sentences_get_a_source_are_corrected_or_are_removed() {
    let (web, model) = (mill_web().await, Model::answering(researcher).await);
    let app = App::with_model(&model).with_search(&web.url);
    let pond = "The millpond holds 42,000 cubic metres of water.";
    app.file("draft.md", format!("{pond} The Harrowmere mill closed in 1975. Otters bred under the quay in 2019."));
    let checked = app.run(&["--json", "check", "draft.md", "--offline"]).await;
    let line: Value = checked.stdout.lines().next().unwrap().parse().unwrap();
    let (engine, session) = (app.engine(), line["session"].as_str().unwrap());

    let sourced = revise(&engine, session, sentence(0), Change::FindSource).await;
    assert!(sourced.sentences[0].has_passed() && sourced.sentences[0].sources.len() == 1, "{sourced:?}");
    assert_eq!(
        revise(&engine, session, sentence(2), Change::FindSource).await.error.unwrap().code(),
        "no_source_found"
    );
    revise(&engine, session, sentence(1), Change::FindSource).await;
    let corrected = revise(&engine, session, sentence(1), Change::Correct).await;
    assert!(corrected.sentences[1].text.contains("1957") && corrected.sentences[1].has_passed(), "{corrected:?}");
    let removed = revise(&engine, session, sentence(2), Change::Remove).await;
    assert_eq!((removed.sentences.len(), removed.revision.unwrap().number), (2, Some(4)));

    let source = removed.sentences[0].sources[0];
    let edit = Change::Edit { text: format!("The millpond holds 50,000 cubic metres of water [{source}].") };
    let edited = revise(&engine, session, sentence(0), edit).await;
    assert!(edited.sentences[0].verdict == Verdict::Unsupported && edited.sentences[0].flags.contains(&Flag::Conflict));
    let compared = engine.sessions.compare(session, removed.id, edited.id).unwrap();
    assert!(
        matches!(&compared[..3], [Compared::Removed(old), Compared::Added(new), Compared::Same(_)] if old.contains("42,000") && new.contains("50,000"))
    );
}

#[tokio::test]
async fn a_link_that_was_not_tried_is_not_called_dead() {
    let (app, site) = (App::new(), Site::start().await);
    app.file("notes/a.txt", "The Harrowmere mill closed in 1957.");
    app.json(&["library", "add", "notes"]).await;
    app.file(
        "draft.md",
        format!("The Harrowmere mill closed in 1957 [1].\nReferences\n[1] Notes. {}", site.url("/mill")),
    );
    let ran = app.run(&["--json", "check", "draft.md", "--scope", "library"]).await;
    assert_eq!((&ran.json()["verdict"], &ran.json()["flags"]), (&json!("supported"), &json!([])));
    assert!(ran.stderr.contains("1 link was not opened") && site.visits("").is_empty(), "{}", ran.stderr);
}
