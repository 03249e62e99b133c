//! What a research writes, and what it says when something goes wrong.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use footnote_protocol::record::Job;
use footnote_protocol::research::{Length, Phase, Plan, Steer};
use footnote_protocol::window::Ask;
use serde_json::{Value, json};

use crate::research::{begin, plan, until};
use crate::support::*;

#[tokio::test]
async fn a_finding_that_the_writer_drops_is_put_back_or_named() {
    let web = mill_web().await;
    let model = Model::answering(|request| match asked(request) {
        asked if asked.contains("Outline a report") => say("# The mill\n## It is long closed\nF1 F2"),
        asked if asked.contains("Write the section") => {
            let first = asked.lines().find_map(|line| line.strip_prefix("> Finding: ")).unwrap();
            say(&format!("{first} {first}"))
        }
        _ => researcher(request),
    })
    .await;
    let app = App::with_model(&model).with_search(&web.url);

    let turn = app.json(&["ask", "--deep", SUBJECT, "--audience", "the parish council"]).await;
    let section = turn["answer"].as_str().unwrap().split("## ").nth(2).unwrap();
    assert_eq!((section.matches("closed in 1957").count(), section.matches("42,000").count()), (1, 1), "{turn}");
    assert!(model.requests().iter().any(|request| asked(request).contains("The report is for: the parish council")));

    let short = app.json(&["ask", "--deep", SUBJECT, "--length", "short"]).await;
    let left_out: Vec<&Value> =
        short["research"]["findings"].as_array().unwrap().iter().filter(|one| one["is_left_out"] == true).collect();
    assert!(!short["answer"].as_str().unwrap().contains("42,000") && left_out.len() == 1, "{short}");
    assert!(left_out[0]["text"].as_str().unwrap().contains("42,000"));
}

#[tokio::test]
async fn rounding_is_no_dispute_and_a_reader_decides_the_rest() {
    let web = Searx::start_apart(&[
        ("/a", "Prices", "The Quillhaven ferry ticket costs $9.99 for adults."),
        ("/b", "Fares", "The Quillhaven ferry ticket costs $10 for adults."),
        ("/c", "Winter fares", "The Quillhaven ferry ticket costs $6 for adults."),
    ])
    .await;
    for (verdict, disputes) in [("D1: disagree", 1), ("D1: compatible", 0)] {
        let model = Model::answering(move |request| {
            match (asked(request), request["messages"].as_array().unwrap().last().unwrap()) {
                (_, last) if last["role"] == "tool" => {
                    let source =
                        last["content"].as_str().unwrap().lines().find(|line| line.ends_with("Prices")).unwrap();
                    say(&format!(
                        "The Quillhaven ferry ticket costs $9.99 for adults {}.",
                        source.trim_end_matches(" Prices")
                    ))
                }
                (asked, _) if asked.starts_with("D1") => say(verdict),
                (asked, _) if asked.contains("Plan a research") => say("What does the Quillhaven ferry ticket cost?"),
                _ => researcher(request),
            }
        })
        .await;
        let app = App::new().with_model_at(&model.url).with_search(&web.url);
        let turn = app.json(&["ask", "--deep", "Is the ferry dear?"]).await;
        let conflicts = turn["research"]["findings"][0]["conflicts"].as_array().unwrap_or_else(|| panic!("{turn}"));
        assert!(
            conflicts.len() == disputes && conflicts.iter().all(|one| one["text"].as_str().unwrap().contains("$6")),
            "{turn}"
        );
    }
}

#[tokio::test]
async fn a_research_whose_model_goes_down_fails_and_is_resumed() {
    let (web, is_down) = (mill_web().await, Arc::new(AtomicBool::new(true)));
    let down = is_down.clone();
    let model = Model::answering(move |request| {
        let works = asked(request).contains("Plan a research") || asked(request).ends_with(PLAN[0]);
        if works || !down.load(Ordering::Relaxed) {
            researcher(request)
        } else {
            Turn::Refuse(503, Some("0"), json!({ "error": { "message": "overloaded" } }))
        }
    })
    .await;
    let app = App::with_model(&model).with_search(&web.url);
    let failed = app.json(&["ask", "--deep", SUBJECT]).await;
    assert_eq!(
        (&failed["status"], &failed["error"]["code"]),
        (&json!("failed"), &json!("model_overloaded")),
        "{failed}"
    );

    is_down.store(false, Ordering::Relaxed);
    let turn = app.json(&["resume", failed["session"].as_str().unwrap()]).await;
    assert!(["1957", "42,000"].iter().all(|figure| turn["answer"].as_str().unwrap().contains(figure)), "{turn}");
}

#[tokio::test]
async fn the_planner_reads_the_attachments() {
    let model = Model::answering(researcher).await;
    let app = App::with_model(&model);
    app.file("lease.txt", "The lease of the mill ends in 2031.");
    app.json(&["ask", "--deep", SUBJECT, "--attach", "lease.txt", "--offline"]).await;
    assert!(asked(&model.requests()[0]).contains("The lease of the mill ends in 2031."));
}

#[tokio::test]
async fn an_instruction_that_comes_while_it_writes_is_applied() {
    let (web, model) = (mill_web().await, Model::answering(researcher).await.with_delay(Duration::from_millis(150)));
    let app = App::with_model(&model).with_search(&web.url);
    let engine = app.engine();
    let mut running = begin(&engine).await;
    engine.turns.active.steer(&running.session, Steer::Start { plan: plan(&PLAN[..1]) });
    until(&mut running, |research| research.written.total > 1).await;
    assert!(engine.turns.active.steer(&running.session, Steer::Instruct { text: "Be formal.".into() }));
    let research = until(&mut running, |research| research.phase == Phase::Done).await.research.unwrap();

    // On a slow machine the report may be written by then, and the user is told so.
    let was_told = |request: &Value| {
        asked(request).contains("Write the section") && asked(request).contains("The user adds: Be formal.")
    };
    assert_eq!(model.requests().iter().any(was_told), research.late_instructions.is_empty());
    while running.events.recv().await.is_some() {}
    assert!(!engine.turns.active.steer(&running.session, Steer::Instruct { text: "Too late.".into() }));
}

#[tokio::test]
async fn an_edited_plan_outlasts_stop_and_a_restart() {
    let model = Model::answering(researcher).await;
    let app = App::with_model(&model);
    let (engine, edited) =
        (app.engine(), Plan { length: Length::Long, audience: "Millers".into(), ..plan(&["Who built it?"]) });
    let mut running = begin(&engine).await;
    engine.turns.active.steer(&running.session, Steer::Keep { plan: edited.clone() });
    engine.turns.active.stop(&running.session);
    while running.events.recv().await.is_some() {}

    let engine = app.engine();
    let first = engine.sessions.open(&running.session).unwrap().turns[0].id;
    for replaces in [None, Some(first)] {
        let ask = Ask {
            session: Some(running.session.clone()),
            question: SUBJECT.into(),
            job: Job::Research,
            replaces,
            ..Ask::default()
        };
        let mut again = engine.turns.ask(ask).await.unwrap();
        assert_eq!(
            until(&mut again, |research| research.phase == Phase::AwaitingPlan).await.research.unwrap().plan,
            edited
        );
        engine.turns.active.stop(&running.session);
        while again.events.recv().await.is_some() {}
    }
}
