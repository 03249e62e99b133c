//! Reading for meaning: by the writer, by another model, and by the real local checker.

use footnote_engine::Running;
use footnote_protocol::window::Ask;
use footnote_protocol::{Activity, Event, Method, Step, TurnStatus, Verdict};
use serde_json::json;

use crate::checking::{ask, column};
use crate::support::*;

const PARAPHRASE: &str = "Agnes Thorne built the mill in 1793 [1].";

async fn start_asking(app: &App) -> (footnote_engine::Engine, Running) {
    app.file("mill.txt", TIDE_MILL[0].2);
    let (engine, attachments) = (app.engine(), vec![app.path("mill.txt")]);
    let running =
        engine.turns.ask(Ask { question: "Tell me about the mill.".into(), attachments, ..Ask::default() }).await;
    (engine, running.unwrap())
}

/// The turn of the first event that `is_wanted` takes.
async fn until(running: &mut Running, is_wanted: impl Fn(&footnote_protocol::Turn) -> bool) -> footnote_protocol::Turn {
    loop {
        if let Event::Turn { turn, .. } | Event::Verdicts { turn, .. } = running.events.recv().await.unwrap()
            && is_wanted(&turn)
        {
            return *turn;
        }
    }
}

fn is_settled(turn: &footnote_protocol::Turn) -> bool {
    turn.status == TurnStatus::Done && !turn.is_checking
}

#[tokio::test]
async fn every_sentence_but_a_copy_is_read_and_the_judge_can_invent_nothing() {
    let answer = format!(
        "The mill closed in 1957, and reopened as a museum in 1984 [1]. {PARAPHRASE} The mill reopened in 1984 [1]. \
         这座水磨由一位磨坊主建造[1]。水磨曾被用作监狱[1]。水磨旁有一座教堂[1]。水磨建于1794年[1]。"
    );
    let reply =
        "S1: supported P1\n**S2**: I think so\nS3: supported P1\nS4: unsupported\nS5: supported P99\nS6: supported P1";
    let model = Model::start([say(&answer), say(reply)]).await;
    let turn = ask(&model, "repair = false", &["--json"]).await.1.json();
    let verdicts = ["supported", "supported", "unchecked", "supported", "unsupported", "unchecked", "unsupported"];
    assert_eq!(column(&turn, "verdict"), json!(verdicts));
    assert_eq!(column(&turn, "method"), json!(["text", "model", "text", "model", "model", "text", "text"]));
    assert_eq!((&turn["sentences"][1]["flags"], &turn["sentences"][2]["flags"]), (&json!([]), &json!(["words_match"])));
    let question = &model.heard("user")[0];
    assert!(
        question.starts_with("Today is 20") && question.contains("Source: mill.txt\nP1: The tide mill"),
        "{question}"
    );
    assert_eq!(question.matches("by the miller Agnes Thorne").count(), 1, "{question}");
    assert_eq!((model.requests().len(), &turn["usage"]["input_tokens"]), (2, &json!(200)));
}

#[tokio::test]
async fn a_judge_that_fails_or_rambles_approves_nothing() {
    for judging in
        [vec![], vec![say("All of these sentences are supported by P1.")], vec![say("S1: supported in part P1")]]
    {
        let (_, ran) = ask(&Model::start([vec![say(PARAPHRASE)], judging].concat()).await, "", &["--json"]).await;
        assert_eq!((ran.code, column(&ran.json(), "flags")), (0, json!([["words_match"]])));
        assert!(ran.stderr.contains("The model could not check the sentences"), "{}", ran.stderr);
    }
}

#[tokio::test]
async fn another_model_judges_and_a_weak_writer_does_not() {
    let (writer, judge) = (Model::start([say(PARAPHRASE)]).await, Model::start([say("S1: supported P1")]).await);
    let settings = format!("model = \"cheap\"\n[models.cheap]\nurl = \"{}\"\nname = \"cheap\"", judge.url);
    let turn = ask(&writer, &settings, &["--json"]).await.1.json();
    assert_eq!((column(&turn, "method"), writer.requests().len(), judge.requests().len()), (json!(["model"]), 1, 1));

    let weak = Model::start([say(PARAPHRASE)]).await;
    let app = App::new().with_model_at(&weak.url).with_settings("tools = \"pipeline\"");
    let (_, mut running) = start_asking(&app).await;
    assert_eq!(
        (until(&mut running, is_settled).await.sentences[0].verdict, weak.requests().len()),
        (Verdict::Unchecked, 1)
    );
}

#[tokio::test]
async fn what_the_judge_refuses_is_mended_and_only_what_changed_is_read_again() {
    let model = Model::start([
        say(&format!("{PARAPHRASE} The mill reopened as a prison [1].")),
        say("S1: supported P1\nS2: unsupported"),
        say(&format!("{PARAPHRASE} The mill reopened as a museum [1].")),
        say("S1: supported P1"),
        say(PARAPHRASE),
    ])
    .await;
    let (app, ran) = ask(&model, "", &[]).await;
    assert!(ran.stdout.contains("2 of 2 sentences found") && !ran.stdout.contains("prison"), "{}", ran.stdout);
    let question = &model.heard("user")[0];
    assert!(question.ends_with("The mill reopened as a museum.\n") && !question.contains("S2"), "{question}");

    let again = app.follow_up(&app.stored_turns().await[0], "Shorter, please.").await;
    assert_eq!((column(&again, "method"), model.requests().len()), (json!(["model"]), 5));
}

#[tokio::test]
async fn the_user_can_ask_on_while_an_answer_is_read_and_stop_ends_the_reading() {
    let model =
        Model::start([say(&format!("{PARAPHRASE} It closed in 1958 [1].")), Turn::Stall("S1"), say("Gladly.")]).await;
    let app = App::new().with_model_at(&model.url);
    let (engine, mut running) = start_asking(&app).await;
    let shown = until(&mut running, |turn| turn.status == TurnStatus::Done).await;
    assert!(shown.is_checking && engine.sessions.open(&running.session).unwrap().turns[0].is_checking);
    eventually("the judge is asked", || model.requests().len() == 2).await;
    assert_eq!(app.json(&["ask", "Thanks", "--session", &running.session]).await["answer"], "Gladly.");

    engine.turns.active.stop(&running.session);
    let stopped = until(&mut running, is_settled).await;
    assert_eq!(stopped.steps.last(), Some(&Step::Note { activity: Activity::CheckStopped }));
    let turns = engine.sessions.open(&running.session).unwrap().turns;
    assert_eq!((turns.len(), &turns[0].sentences, model.requests().len()), (2, &stopped.sentences, 3));
}

#[tokio::test]
async fn an_answer_that_was_left_unread_can_be_read_later() {
    let model = Model::start([say(PARAPHRASE), say("Hm."), say("Gladly."), say("S1: supported P1")]).await;
    let app = App::new().with_model_at(&model.url);
    let (engine, mut running) = start_asking(&app).await;
    let unread = until(&mut running, is_settled).await;
    app.json(&["ask", "Thanks", "--session", &running.session]).await;
    let read = until(&mut engine.turns.read_turn(&running.session, unread.id).unwrap(), is_settled).await;
    assert_eq!((unread.sentences[0].verdict, read.sentences[0].verdict), (Verdict::Unchecked, Verdict::Supported));
    assert_eq!(column(&app.stored_turns().await[0], "verdict"), json!(["supported"]));
    assert_eq!(app.stored_turns().await[1]["answer"], "Gladly.");
}

#[tokio::test]
#[ignore = "downloads a model of 574 MB, once"]
async fn the_local_checker_reads_after_the_turn_and_in_both_languages() {
    let model =
        Model::start([say(&format!("{PARAPHRASE} 这座磨坊后来成了博物馆[1]。这座磨坊至今从未关闭[1]。"))]).await;
    let app = App::with_model(&model);
    install_checker(&app.path("data")).await;
    let (_, mut running) = start_asking(&app).await;
    let shown = until(&mut running, |turn| turn.status == TurnStatus::Done).await;
    assert_eq!((shown.is_checking, shown.sentences[0].method), (true, Method::Text));
    let read: Vec<_> =
        until(&mut running, is_settled).await.sentences.iter().map(|one| (one.method, one.verdict)).collect();
    assert_eq!(
        read,
        [Verdict::Supported, Verdict::Supported, Verdict::Unsupported].map(|verdict| (Method::Local, verdict))
    );

    let claim = json!({ "claim": "The wheel spins in winter.", "source": "The wheel stands still in winter." });
    app.file("claims.jsonl", claim.to_string());
    let checked = app.json(&["check", "claims.jsonl"]).await;
    assert!(checked["method"] == "local" && checked["verdict"] != "supported", "{checked}");
    app.run(&["setup", "checker", "--remove"]).await;
    assert_eq!(app.json(&["check", "claims.jsonl"]).await["flags"], json!(["words_match"]), "the words alone mislead");
}
