//! Windows gives a program's main thread a stack of 1 MB. These tests do the same.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::*;

async fn with_a_report() -> (App, Model) {
    let model = Model::start([call("calculate", json!({ "expression": "6*7" })), say("It is 42 [2].")]).await;
    let app = App::with_model(&model);
    app.file("mill.pdf", pdf(&[TIDE_MILL[2].2]));
    (app, model)
}

#[tokio::test]
async fn the_command_and_its_children_answer() {
    let (app, _model) = with_a_report().await;
    let turn = app.shell("ulimit -s 1024 && $0 ask 'Six sevens?' --attach mill.pdf --json").await.json();
    assert_eq!((&turn["status"], &turn["answer"]), (&json!("done"), &json!("It is 42 [2].")), "{turn}");
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_window_answers() {
    let (app, _model) = with_a_report().await;
    app.file("start", format!("#!/bin/sh\nulimit -s 1024 && exec '{}'", program("footnote-desktop").display()));
    std::fs::set_permissions(app.path("start"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let window = Window::of(&app, &app.path("start")).await;
    window.ask("Six sevens?").await;
    window.find("@turn[data-status=done]").await;
}
