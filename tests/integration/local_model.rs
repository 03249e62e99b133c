//! A real model behind a real server. It proves the plumbing, and is too small to say anything about quality.

use footnote_protocol::window::Ask;
use footnote_protocol::{Event, TurnStatus};

use crate::support::*;

const KEY: &str = "sk-llama-c80e17";
const KEY_VARIABLE: &str = "FOOTNOTE_KEY_WORK";

#[tokio::test]
#[ignore = "needs llama-server and the tiny model; scripts/test runs it"]
async fn a_question_about_a_file_streams_a_real_answer() {
    if !std::env::var(KEY_VARIABLE).is_ok_and(|key| key == KEY) {
        return run_again_with_key("local_model::a_question_about_a_file_streams_a_real_answer");
    }
    let llama = Llama::start(KEY).await;
    let app = App::new().with_model_at(&llama.url);
    let app = app
        .with_settings(&format!("context_tokens = {}\n[check]\njudge = false\nrepair = false", Llama::CONTEXT_TOKENS));
    let app = app.with_env(KEY_VARIABLE, "sk-another-key");
    assert_eq!(app.ask("Hello?").await["error"]["code"], "model_key_rejected");

    app.file("mill.txt", TIDE_MILL[0].2);
    let question = "In which year was the tide mill at Harrowmere built?".into();
    let ask = Ask { question, attachments: vec![app.path("mill.txt")], offline: true, ..Ask::default() };
    let mut running = app.engine().ask(ask).await.unwrap();
    let (mut pieces, mut last) = (Vec::new(), None);
    while let Some(event) = running.events.recv().await {
        match event {
            Event::Draft { text, .. } => pieces.push(text),
            Event::Turn { turn, .. } => last = Some(turn),
            Event::Verdicts { .. } => {}
        }
    }

    let turn = last.unwrap();
    assert_eq!((turn.status, &turn.error), (TurnStatus::Done, &None));
    assert!(pieces.len() >= 3 && pieces.concat().contains("1793"), "{pieces:?}");
    assert!(turn.answer.contains("1793"), "{}", turn.answer);
    assert!((1..=64).contains(&turn.usage.output_tokens), "{:?}", turn.usage);
}

/// The engine runs in the test's process and reads its key from the environment, which only a new process can be given.
fn run_again_with_key(test: &str) {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let output = command.args(["--exact", test, "--include-ignored"]).env(KEY_VARIABLE, KEY).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains(" 1 passed"), "{report}");
}
