use std::os::unix::fs::symlink;
use std::path::PathBuf;

use footnote_protocol::library::Scope;
use footnote_protocol::window::Ask;
use serde_json::json;

use super::text;
use crate::support::mcp::script;
use crate::support::{App, Model, Site, eventually, processes_with, say};

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn a_silent_a_dead_and_a_missing_server_are_left_out() {
    let model = Model::start([say("Hello.")]).await;
    let app = App::with_model(&model).with_unruly("mute", "silent").with_unruly("gone", "dead");
    let app = app.with_server("absent", "no-such-program", json!([])).with_unruly("notes", "plain");
    let ran = app.run(&["ask", "Hello"]).await;
    assert!(ran.code == 0 && ran.stdout.starts_with("Hello."));
    for words in ["mute did not answer", "gone ended without", "absent was not found"] {
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
    }
    assert!(model.requests()[0]["tools"].to_string().contains("notes__note"));
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn no_server_is_started_that_the_turn_cannot_use() {
    let (model, site) = (Model::start([say("One."), say("Two.")]).await, Site::start().await);
    let app = App::with_model(&model).with_unruly("notes", "plain");
    let app = app.with_settings(&format!("[mcp.far]\nurl = \"{}\"", site.url("/mcp")));
    let app = app.with_unruly("off", "plain").with_settings("enabled = false");
    assert_eq!(app.tool("calculate", json!({ "expression": "1+1" })).await["ok"], true);
    assert_eq!(app.json(&["ask", "1+1", "--model", "none"]).await["status"], "done");
    app.file("mill.txt", "The mill at Harrowmere closed in 1957.");
    assert_eq!(app.run(&["library", "add", "mill.txt"]).await.code, 0);
    let ask = Ask { question: "Hello".into(), scope: Scope::Library, ..Ask::default() };
    let mut running = app.engine().turns.ask(ask).await.unwrap();
    while running.events.recv().await.is_some() {}
    assert_eq!(app.times("notes", "started"), 0);

    app.run(&["ask", "Hello", "--offline"]).await;
    assert_eq!((app.times("notes", "started"), app.times("off", "started"), site.visits("/mcp").len()), (1, 0, 0));
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn a_stubborn_server_and_its_child_end_when_footnote_is_killed() {
    let app = App::new().with_unruly("notes", "stubborn");
    let mut footnote = app.spawn(&["tool", "notes__hang", "--yes"]);
    eventually("the call is under way", || app.times("notes", "hang") == 1).await;
    let folder = app.path("notes").display().to_string();
    assert_eq!(processes_with(&format!("{folder}/grandchild")).len(), 1);
    footnote.kill().await.unwrap();
    eventually("they are gone", || processes_with(&folder).is_empty()).await;
}

fn on_path(program: &str) -> PathBuf {
    let path = std::env::var("PATH").unwrap();
    std::env::split_paths(&path).map(|folder| folder.join(program)).find(|found| found.exists()).unwrap()
}

#[tokio::test]
#[ignore = "needs the reference MCP server; scripts/test runs it"]
async fn an_npx_server_starts_with_a_bare_path() {
    // Only a version manager's folder or the login shell's profile tells where each of these is.
    for (folder, command) in [(".nvm/versions/node/v20.1.0/bin", "npx"), ("tools", "npx-of-the-profile")] {
        let args = json!(["--offline", "--no", "--prefix", script(""), "mcp-server-everything"]);
        let app =
            App::new().with_server("all", command, args).with_env("PATH", "/nowhere").with_env("SHELL", "/bin/sh");
        app.file(".profile", "echo Welcome\nPATH=$HOME/tools:/nowhere\nprintenv() { echo \"$PATH\"; }\n");
        std::fs::create_dir_all(app.path(folder)).unwrap();
        symlink(on_path("npx"), app.path(folder).join(command)).unwrap();
        symlink(on_path("node"), app.path(folder).join("node")).unwrap();
        assert!(text(&app.approved("all__get-env", json!({})).await).contains(folder));
    }
}

#[tokio::test]
#[ignore = "needs Node; scripts/test runs it"]
async fn the_doctor_reports_each_server_with_the_last_words_of_a_dead_one() {
    let app = App::new().with_settings("browser = \"off\"").with_unruly("a", "plain");
    let app = app.with_unruly("b", "dead").with_settings("env.TOKEN = \"by-hand\"");
    let report = app.with_unruly("c", "plain").with_settings("enabled = false").json(&["doctor"]).await;
    let found: Vec<_> = report["checks"].as_array().unwrap().iter().filter(|check| check["part"] == "mcp").collect();
    assert_eq!(found.iter().map(|check| &check["health"]).collect::<Vec<_>>(), ["ok", "broken", "absent"]);
    assert!(found[1]["hint"].as_str().unwrap().ends_with("My token is •••"), "{report}");
}
