//! Faults of the real programs that Footnote works with. While one of them is at work, either it dies or Footnote does.

use serde_json::{Value, json};

use super::scene::{KEY, Question, Scene};
use super::{script, verdict};
use crate::support::mcp::script as mcp_script;
use crate::support::*;

const NO_PYTHON: &str = "engine = \"off\"";

pub async fn end_podman(scene: &mut Scene, is_footnote_killed: bool) {
    let podman = Podman::start_restarting().await;
    let python = format!("engine = \"docker\"\ntimeout_seconds = 900\nimage = \"{}\"", Podman::PYTHON_IMAGE);
    scene.app.env.insert("DOCKER_HOST".into(), podman.docker_host.clone());
    scene.change_setting(NO_PYTHON, &python);
    break_python(scene, is_footnote_killed, |_| podman.kill_service()).await;
    eventually("Podman is back", || podman.is_answering()).await;
    // What could not be removed at the time goes at the next start.
    scene.app.json(&["history", "list"]).await;
    assert_eq!(podman.containers(), [Value::Null; 0]);
    verdict::nothing_is_left_running(&scene.app).await;
    scene.change_setting(&python, NO_PYTHON);
}

pub async fn end_bubblewrap(scene: &mut Scene, is_footnote_killed: bool) {
    link_prepared_python(&scene.app.path("data")).await;
    scene.change_setting(NO_PYTHON, "engine = \"bubblewrap\"\ntimeout_seconds = 900");
    let mut rng = scene.rng.fork();
    // Bubblewrap itself, the guard, the code or the code's child.
    break_python(scene, is_footnote_killed, |footnote| kill(&[rng.choice(descendants(footnote)).unwrap()])).await;
    let question = with_call(scene, "run_python", json!({ "code": "print(6 * 7)" }));
    scene.ask_in_peace(question).await;
}

async fn break_python(scene: &mut Scene, is_footnote_killed: bool, end_sandbox: impl FnOnce(u32)) {
    // The child has the test's folder in its command line. The code has it backwards, as Footnote's own line does.
    let name = scene.app.path("sleeper").display().to_string();
    let code = format!(
        "import subprocess, sys; subprocess.run([sys.executable, '-c', 'import time; time.sleep(800)', '{}'[::-1]], check=True)",
        name.chars().rev().collect::<String>()
    );
    let question = with_call(scene, "run_python", json!({ "code": code }));
    break_call(scene, question, |_| !processes_with(&name).is_empty(), is_footnote_killed, end_sandbox).await;
}

pub async fn end_mcp_server(scene: &mut Scene, is_footnote_killed: bool) {
    let arguments = scene.app.unruly_args("notes", scene.rng.choice(["plain", "stubborn"]).unwrap());
    scene.change_setting("[check]", &format!("[mcp.notes]\ncommand = \"node\"\nargs = {arguments}\n[check]"));
    let question = with_call(scene, "notes__hang", json!({}));
    let end_server = |footnote| {
        // The relay that starts the server has its command line too, and is its parent.
        let running = processes_with(&mcp_script("unruly.js").to_string_lossy());
        kill(&[descendants(footnote).into_iter().rfind(|id| running.contains(id)).unwrap()]);
    };
    break_call(scene, question, |app| app.times("notes", "hang") == 1, is_footnote_killed, end_server).await;
    let question = with_call(scene, "notes__note", json!({}));
    scene.ask_in_peace(question).await;
    scene.change_setting("[mcp.notes]", "[mcp.notes]\nenabled = false");
}

fn with_call(scene: &mut Scene, tool: &str, arguments: Value) -> Question {
    let question = scene.question();
    Question { text: question.text.clone() + &script::also(tool, arguments), ..question }
}

/// `end_part` is given Footnote's process id.
async fn break_call(
    scene: &mut Scene,
    question: Question,
    is_at_work: impl Fn(&App) -> bool,
    is_footnote_killed: bool,
    end_part: impl FnOnce(u32),
) {
    let mut child = scene.spawn(&[], &question);
    eventually("the part is at work", || is_at_work(&scene.app) || child.try_wait().unwrap().is_some()).await;
    match child.id() {
        Some(_) if is_footnote_killed => child.start_kill().unwrap(),
        Some(footnote) => end_part(footnote),
        None => panic!("the part never got to work: {}", scene.watch(question, child).await),
    }
    let ending = scene.watch(question, child).await;
    let has_failed = ending["calls"].as_array().and_then(|calls| calls.last()).is_some_and(|call| call["ok"] == false);
    assert!(is_footnote_killed || ending["status"] == "done" && has_failed, "a part costs only its call: {ending}");
}

pub async fn lock_keychain(scene: &mut Scene) {
    let (mut keychain, usual) = (Keychain::start().await, scene.app.env.clone());
    scene.app.env.remove("FOOTNOTE_KEY_WORK");
    scene.app.env.insert("DBUS_SESSION_BUS_ADDRESS".into(), keychain.address.clone());
    assert_eq!(scene.app.run_with_input(&["key", "set", "work"], KEY).await.code, 0);
    keychain.lock();
    let question = scene.any_question();
    let ending = scene.ask(question).await;
    assert_eq!(ending["error"]["code"], "no_keychain", "{ending}");
    assert_eq!(scene.app.run_with_input(&["key", "set", "work"], "sk-other").await.code, 1);

    keychain.unlock().await;
    scene.session = ending["session"].as_str().map(Into::into);
    let question = scene.question();
    scene.ask_in_peace(question).await;
    assert!(!scene.app.has_stored(KEY) && !scene.app.has_stored("sk-other"));
    scene.app.env = usual;
}
