//! A real model behind a real server. It proves the plumbing, and is too small to say anything about quality.

use footnote_protocol::window::Ask;
use footnote_protocol::{Event, TurnStatus};
use serde_json::json;
use tokio::io::AsyncWriteExt;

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
    let mut running = app.engine().turns.ask(ask).await.unwrap();
    let (mut pieces, mut last) = (Vec::new(), None);
    while let Some(event) = running.events.recv().await {
        match event {
            Event::Draft { text, .. } => pieces.push(text),
            Event::Turn { turn, .. } => last = Some(turn),
            Event::Verdicts { .. } | Event::GridRow { .. } => {}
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

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs conda-forge, searx and the tiny model; scripts/test runs it"]
async fn setup_installs_llama_cpp_and_the_tiny_model_works_in_both_weak_modes() {
    let variable = |name: &str| std::env::var(name).expect("scripts/test names it");
    let searx = Searx::start(&TIDE_MILL).await;
    let app = App::new().with_search(&searx.url).with_conda_forge().with_env("PATH", "/usr/bin:/bin");
    // This mirror lacks llama.cpp's own build, so conda-forge's is installed.
    let app = app.with_settings(&format!("[downloads]\ngithub_mirror = \"{}\"", searx.site.origin));
    let app = app.with_env("LLAMA_ARG_THREADS", "1").with_env("LLAMA_ARG_TOP_K", "1");
    std::os::unix::fs::symlink(variable("FOOTNOTE_TEST_MODEL"), app.path("tiny.gguf")).unwrap();
    install_checker(&app.path("data")).await;
    let setup = ["setup", "model", "--file", "tiny.gguf"];
    assert_eq!(app.json(&setup).await["error"]["code"], "download_not_confirmed");
    let installed = app.json(&[&setup[..], &["--yes"]].concat()).await;
    assert_eq!(installed["installed"], true, "{installed}");
    assert_eq!(app.json(&["setup", "model", "--update", "--yes"]).await["error"]["code"], "http_status");

    let turn = app.ask("In which year was the tide mill at Harrowmere built?").await;
    assert_eq!((&turn["mode"], &turn["calls"][0]["tool"]), (&json!("pipeline"), &json!("search_web")), "{turn}");
    let cited = &turn["sources"][turn["sentences"][0]["sources"][0].as_u64().unwrap_or(1) as usize - 1];
    assert!(
        turn["answer"].as_str().unwrap().contains("1793") && turn["sentences"][0]["verdict"] == "supported",
        "{turn}"
    );
    assert_eq!(cited["url"], searx.site.url("/mill"));

    let app = app.with_settings("tools = \"schema\"");
    let turn = app.ask("123*456").await;
    assert_eq!((&turn["mode"], &turn["calls"][0]["tool"]), (&json!("schema"), &json!("calculate")), "{turn}");
    assert!(turn["answer"].as_str().unwrap().replace(',', "").contains("56088"), "{turn}");

    let server = app.path("data/llama.cpp").display().to_string();
    eventually("the server has ended with its command", || processes_with(&server).is_empty()).await;
    let mut chat = app.spawn(&["chat"]);
    chat.stdin.as_mut().unwrap().write_all(b"Hello\n").await.unwrap();
    eventually("the server and its supervisor run", || processes_with(&server).len() == 2).await;
    chat.kill().await.unwrap();
    eventually("the server has ended with the killed command", || processes_with(&server).is_empty()).await;

    app.run(&["setup", "model", "--remove"]).await;
    assert!(!app.path("data/llama.cpp").exists() && app.read("data/settings.toml").contains("model = \"none\""));
}
