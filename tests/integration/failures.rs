//! Each failure names its cause and the next step, and the question is not lost.

use serde_json::{Value, json};

use crate::support::*;

/// Asks, expects a failure with this code, and returns the turn.
async fn fails(app: &App, code: &str) -> Value {
    let ran = app.run(&["ask", "When did the mill close?", "--json"]).await;
    let turn = ran.json();
    assert_eq!((ran.code, &turn["status"], &turn["error"]["code"]), (1, &json!("failed"), &json!(code)), "{turn}");
    assert_ne!(turn["error"]["hint"], "");
    assert_eq!(app.stored_turns().await[0]["question"], "When did the mill close?");
    turn
}

#[tokio::test]
async fn a_wrong_key_is_named_and_never_stored_or_traced() {
    let model = Model::start([say("Hello.")]).await.requiring("sk-right");
    let app = App::with_model(&model).with_env("FOOTNOTE_KEY_WORK", "sk-wrong");
    let turn = fails(&app, "model_key_rejected").await;
    let traced = app.run(&["ask", "Hi", "--trace"]).await.stderr;
    assert!(traced.contains("\"stream\":true") && traced.contains("Incorrect API key"));
    assert!(!traced.contains("sk-wrong") && !app.has_stored("sk-wrong") && !app.has_stored("\"stream\":true"));
    assert_eq!(app.with_env("FOOTNOTE_KEY_WORK", "sk-right\n").follow_up(&turn, "Hi").await["answer"], "Hello.");
}

#[tokio::test]
async fn with_no_keychain_the_variable_is_named_and_no_file_gets_the_key() {
    let model = Model::start([]).await.requiring("sk-right");
    let app = App::with_model(&model);
    let ran = app.run_with_input(&["key", "set", "work"], "sk-right").await;
    assert!(ran.code == 1 && ran.stderr.contains("FOOTNOTE_KEY_WORK") && !app.has_stored("sk-right"), "{}", ran.stderr);
    fails(&app, "no_keychain").await;
}

#[tokio::test]
async fn wrong_addresses_are_told_apart() {
    let site = Site::start().await;
    site.put("/app/chat/completions", Page::html("<h1>Welcome</h1>"));
    let closed = format!("http://127.0.0.1:{}/v1", free_port());
    let cases = [
        (&*closed, "model_unreachable"),
        (&site.origin, "model_wrong_address"),
        (&site.url("/app"), "model_wrong_address"),
        ("localhost:1/v1", "bad_address"),
    ];
    for (url, code) in cases {
        fails(&App::new().with_model_at(url), code).await;
    }
}

#[tokio::test]
async fn a_stall_fails_with_the_partial_answer_and_the_session_goes_on() {
    let model = Model::start([Turn::Stall("It closed in"), say("Hello.")]).await;
    let app = App::new().with_model_at(&model.url).with_settings("timeout_seconds = 2");
    let turn = fails(&app, "model_stalled").await;
    assert_eq!(turn["answer"], "It closed in");
    assert_eq!(app.follow_up(&turn, "Go on").await["status"], "done");
}

#[tokio::test]
async fn a_rate_limit_and_a_cut_stream_are_retried_in_sight() {
    let limited = Turn::Refuse(429, Some("1"), json!({ "error": { "message": "Slow down" } }));
    let model = Model::start([limited, Turn::Die("It clo"), say("Hello.")]).await;
    let ran = App::with_model(&model).run(&["ask", "Hi"]).await;
    assert!(ran.code == 0 && ran.stdout.starts_with("Hello.\n"), "{}", ran.stdout);
    assert!(
        ran.stderr.starts_with("Waiting 1 s to try again: The model’s rate limit was reached: Slow down\n"),
        "{}",
        ran.stderr
    );
    assert!(ran.stderr.contains("The model’s reply was interrupted."));
}

#[tokio::test]
async fn retries_end_and_an_empty_balance_gets_none() {
    let model = Model::start(vec![Turn::Die("It clo"); 9]).await;
    assert_eq!(fails(&App::with_model(&model), "model_cut_off").await["answer"], "It clo");
    assert_eq!(model.requests().len(), 4);

    let model = Model::start([Turn::Refuse(429, None, json!({ "error": { "type": "insufficient_quota" } }))]).await;
    fails(&App::with_model(&model), "model_no_credit").await;
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn searxng_with_json_off_says_how_to_switch_it_on() {
    let site = Site::start().await;
    site.put("/search", Page::Raw(403, "text/html", "<title>403 Forbidden</title>".into()));
    let app = App::new().with_search(&site.origin);
    assert!(fails(&app, "search_json_off").await["error"]["hint"].as_str().unwrap().contains("search.formats"));
    let doctor = app.run(&["doctor", "--json"]).await;
    assert_eq!((doctor.code, &doctor.json()["error"]["code"]), (1, &json!("search_json_off")));
}

#[tokio::test]
async fn broken_settings_name_their_line_in_the_user_s_language() {
    let app = App::new().with_settings("[limits\n");
    assert!(fails(&app, "settings_invalid").await["error"]["message"].as_str().unwrap().contains("line 5"));
    assert!(app.with_env("LANG", "zh_CN.UTF-8").run(&["tools"]).await.stderr.starts_with("错误: "));
}

#[tokio::test]
async fn bad_requests_are_refused_before_anything_is_recorded() {
    let app = App::new();
    app.file("blank.txt", " \n");
    let long = "x".repeat(50_001);
    let cases: [(&[&str], i32, &str); 7] = [
        (&["ask", " "], 2, "empty_question"),
        (&["ask"], 2, "usage"),
        (&["ask", &long], 1, "question_too_long"),
        (&["ask", "Hi", "--attach", "gone.txt"], 1, "file_missing"),
        (&["ask", "Hi", "--attach", "data"], 1, "file_is_folder"),
        (&["ask", "Hi", "--attach", "blank.txt"], 1, "no_text"),
        (&["ask", "Hi", "--session", "../x"], 1, "no_such_session"),
    ];
    for (args, exit, code) in cases {
        let ran = app.run(&[args, &["--json"]].concat()).await;
        assert_eq!((ran.code, &ran.json()["error"]["code"]), (exit, &json!(code)));
    }
    assert_eq!(app.json(&["history", "list"]).await, json!([]));
    assert_eq!(app.run(&["doctor"]).await.code, 0, "what is optional and absent is no failure");
}
