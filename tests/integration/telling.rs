//! Footnote says what happened, what it cost and what is wrong, and keeps the thread of a session.

use footnote_protocol::Language;
use footnote_protocol::window::Ask;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn an_answer_has_its_cost_and_the_monthly_cap_pauses_work() {
    let model = Model::answering(|_| say("Hello.")).await;
    let app = App::new()
        .with_model_at(&model.url)
        .with_settings("price = { input = 2, output = 10 }\n[spending]\nmonthly_cap = 0.000001");
    let usage = app.ask("Hello").await["usage"].clone();
    let cost = usage["input_tokens"].as_u64().unwrap() * 2 + usage["output_tokens"].as_u64().unwrap() * 10;
    assert_eq!((usage["cost_millionths"].as_u64(), app.spent()), (Some(cost), cost));
    assert_eq!((&app.ask("Hello").await["error"]["code"], model.requests().len()), (&json!("spending_cap_reached"), 1));
}

#[tokio::test]
async fn a_wrong_setting_is_named_by_its_line_and_resets_no_other() {
    for (line, cause) in [("steps = \"many\"", "值不适用"), ("steps\u{a0}= 3", "不换行空格")] {
        let app = App::new().with_settings(&format!("[limits]\n{line}\n[interface]\nlanguage = \"zh\""));
        let message = app.ask("1 + 1").await["error"]["message"].to_string();
        assert!(message.contains("第 6 行") && message.contains(cause) && !message.contains("u32"), "{message}");
        assert_eq!(app.engine().config.language(), Language::Chinese);
    }
}

#[tokio::test]
async fn a_stray_character_is_blamed_on_the_key_and_a_failed_save_changes_nothing() {
    let model = Model::answering(|_| say("Hello.")).await;
    let app = App::with_model(&model).with_env("FOOTNOTE_KEY_WORK", "sk-abc。");
    assert_eq!(app.ask("Hello").await["error"]["code"], "key_malformed");
    let form = json!({ "entry": "other", "protocol": "chat", "url": model.url, "name": "x", "tools": "auto", "key": "sk-abc。" });
    let before = app.read("data/settings.toml");
    assert!(app.engine().models.save(&serde_json::from_value(form).unwrap()).await.is_err());
    assert_eq!(app.read("data/settings.toml"), before);
}

#[tokio::test]
async fn the_check_up_tries_databases_and_waits_for_nothing_long() {
    let (model, site) = (Model::answering(|_| Turn::Stall("")).await, Site::start().await);
    site.put("/search", Page::json(json!({ "results": [] })));
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let app = App::with_model(&model)
        .with_search(&site.origin)
        .with_settings(&format!("[databases.sales]\nurl = \"postgres://me@{closed}/sales\""));
    let order = std::sync::Mutex::new(Vec::new());
    let findings = app.engine().doctor(Language::English, |found| order.lock().unwrap().push(found.part)).await;
    let code = |part| findings.iter().find(|found| found.part == part).unwrap().code;
    assert_eq!(
        [code("model"), code("search"), code("database")],
        ["checkup_timed_out", "search_found_nothing", "database_unreachable"].map(Some)
    );
    let place = |part| order.lock().unwrap().iter().position(|other| *other == part);
    assert!(place("database") < place("model"));
}

#[tokio::test]
async fn a_pasted_server_keeps_its_name_and_folder_and_replaces_no_other() {
    let (app, pasted) = (App::new(), |script: &str| {
        json!({ "My notes": { "command": "node", "args": [script], "cwd": "/notes" } }).to_string()
    });
    let engine = app.engine();
    assert_eq!(engine.mcp.import(&pasted("a.js")).await.unwrap()[0].name, "My notes");
    assert_eq!(engine.mcp.import(&pasted("b.js")).await.unwrap_err().code(), "mcp_exists");
    let saved = &engine.config.settings().unwrap().mcp["My notes"];
    assert_eq!((&*saved.args[0], &*saved.cwd), ("a.js", "/notes"));
}

fn long_survey(app: &App) {
    let filler = "The weather was mild and the road was dry that week.\n\n".repeat(600);
    app.file(
        "survey.txt",
        format!("{filler}The mill closed in 1957.\n\n{filler}The ferry carried 300 sheep.\n\n{filler}"),
    );
}

#[tokio::test]
async fn an_edited_question_gets_the_passages_for_its_new_words() {
    let model = Model::answering(|_| say("Noted.")).await;
    let app = App::with_model(&model);
    long_survey(&app);
    let first = app.json(&["ask", "When did the mill close?", "--attach", "survey.txt"]).await;
    let (session, question) = (first["session"].as_str().map(Into::into), "What did the ferry carry?".into());
    let mut running =
        app.engine().turns.ask(Ask { session, question, replaces: Some(1), ..Ask::default() }).await.unwrap();
    while running.events.recv().await.is_some() {}
    let told = asked(model.requests().last().unwrap()).to_owned();
    assert!(told.contains("300 sheep") && !told.contains("1957"), "{told}");
}

#[tokio::test]
async fn a_weak_models_follow_up_reaches_the_rest_of_an_attachment() {
    let model = Model::answering(|_| say(r#"{"answer": "Noted."}"#)).await;
    let app = App::new().with_model_at(&model.url).with_settings("tools = \"schema\"");
    long_survey(&app);
    let first = app.json(&["ask", "When did the mill close?", "--attach", "survey.txt"]).await;
    app.follow_up(&first, "What did the ferry carry?").await;
    assert!(model.requests().iter().map(Value::to_string).any(|request| request.contains("300 sheep")));
}

#[tokio::test]
async fn with_no_model_a_follow_up_keeps_the_subject() {
    let app = App::new();
    app.file("notes/a.txt", "The Carew ferry closed in 1930.");
    app.file("notes/b.txt", "The Harrowmere mill was built in 1793, and closed in 1957.");
    app.json(&["library", "add", "notes"]).await;
    let first = app.ask("When was the Harrowmere mill built?").await;
    assert_eq!(
        app.follow_up(&first, "When did it close?").await["sentences"][1]["text"],
        "The Harrowmere mill was built in 1793, and closed in 1957."
    );
}

#[tokio::test]
async fn with_no_model_a_new_question_is_not_spoiled_by_the_old_subject() {
    let app = App::new();
    app.file("a.txt", "Thomas Wren built the Harrowmere tide mill.");
    app.file("b.txt", "Canberra lies on the Molonglo River.");
    let first =
        app.json(&["ask", "Who built the Harrowmere tide mill?", "--attach", "a.txt", "--attach", "b.txt"]).await;
    for (question, has_canberra) in [("What about Canberra?", true), ("Is it safe to eat raw eggs?", false)] {
        let answer = app.follow_up(&first, question).await["answer"].to_string();
        assert_eq!((answer.contains("Molonglo"), answer.contains("Wren")), (has_canberra, false), "{answer}");
    }
}

#[tokio::test]
async fn a_price_or_a_cap_that_is_no_amount_is_refused() {
    for line in [
        "price = { input = -2, output = 1 }",
        "price = { input = inf, output = 1 }",
        "price = { input = 2, ouput = 1 }",
        "[spending]\nmonthly_cap = nan",
    ] {
        let app = App::new().with_model_at("http://127.0.0.1:9/v1").with_settings(line);
        assert_eq!(app.engine().config.settings().unwrap_err().code(), "settings_invalid", "{line}");
    }
}

#[tokio::test]
async fn a_reply_is_charged_also_when_it_is_cut_off_or_reports_no_tokens() {
    let site = Site::start().await;
    let reply =
        json!({ "choices": [{ "message": { "role": "assistant", "content": "Hello." }, "finish_reason": "stop" }] });
    site.put("/v1/chat/completions", Page::json(reply));
    let stream = |path: &str, chunks: &[Value]| {
        let body: String = chunks.iter().map(|chunk| format!("data: {chunk}\n\n")).collect();
        site.put(&format!("/{path}/chat/completions"), Page::Raw(200, "text/event-stream", body.into()));
        format!("{}/{path}", site.origin)
    };
    let call = json!({ "index": 0, "id": "a", "function": { "name": "calculate", "arguments": "x".repeat(300) } });
    let cut_call = stream("call", &[json!({ "choices": [{ "delta": { "tool_calls": [call] } }] })]);
    let usage = json!({ "prompt_tokens": 1000, "completion_tokens": 7 });
    let filtered = stream("filter", &[json!({ "choices": [{ "finish_reason": "content_filter" }], "usage": usage })]);
    let stalling = Model::answering(|_| Turn::Stall("Twelve words")).await;
    // Only the output has a price. Three letters are estimated as a token, and a cut reply is asked for four times.
    for (url, cost) in
        [(format!("{}/v1", site.origin), 20), (stalling.url.clone(), 40), (cut_call, 4000), (filtered, 70)]
    {
        let app =
            App::new().with_model_at(&url).with_settings("timeout_seconds = 1\nprice = { input = 0, output = 10 }");
        let shown = app.ask("Hello").await["usage"]["cost_millionths"].as_u64();
        assert_eq!((shown, app.spent()), (Some(cost), cost), "{url}");
    }
}

#[tokio::test]
async fn a_stray_character_in_a_search_key_is_blamed_on_the_key() {
    let site = Site::start().await;
    let app = App::new().with_settings(&format!("[services.brave]\nurl = \"{}\"", site.origin));
    let form = serde_json::from_value(json!({ "url": site.origin, "key": "abc123。" })).unwrap();
    let search = app.engine().search.clone();
    let problems = [
        search.save_searxng(&form).await.unwrap_err(),
        search.test_searxng(&form).await.unwrap_err(),
        search.test_provider("brave", Some("abc123。")).await.unwrap_err(),
    ];
    assert_eq!(
        problems.map(|problem| problem.code()),
        ["key_malformed", "search_key_malformed", "search_key_malformed"]
    );
    let settings = app.read("data/settings.toml").replace("searxng", "brave");
    app.file("data/settings.toml", settings);
    let found = app.with_env("FOOTNOTE_KEY_BRAVE", "abc。").tool("search_web", json!({ "query": "mills" })).await;
    assert_eq!(found["error"]["code"], "search_key_malformed", "{found}");
    assert!(site.visits("").is_empty());
}
