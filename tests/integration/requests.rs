//! `http_request`.

use serde_json::{Value, json};

use crate::support::*;

fn app() -> App {
    App::new().with_settings("api_hosts = [\"127.0.0.1\"]")
}

async fn request(app: &App, arguments: Value, flags: &[&str]) -> Value {
    app.json(&[&["tool", "http_request", &arguments.to_string()], flags].concat()).await
}

#[tokio::test]
async fn only_listed_hosts_are_called_and_no_redirect_leads_off_them() {
    let site = Site::start().await;
    let url = site.put("/level", Page::Raw(200, "application/json", r#"{"pond":"\u6c34\u78e8","metres":4.20}"#.into()));
    assert_eq!(request(&App::new(), json!({ "url": url }), &[]).await["error"]["code"], "unknown_tool");
    let elsewhere = url.replace("127.0.0.1", "localhost");
    assert_eq!(request(&app(), json!({ "url": elsewhere }), &["--yes"]).await["error"]["code"], "host_not_listed");
    let moved = request(&app(), json!({ "url": site.put("/old", Page::Redirect(elsewhere)) }), &[]).await;
    assert!(moved["text"].as_str().unwrap().contains("which was not followed") && site.visits("/level").is_empty());

    let found = request(&app(), json!({ "url": url }), &[]).await;
    assert!(found["text"].as_str().unwrap().contains("> {\"pond\": \"水磨\",\n> \"metres\": 4.20}"), "{found}");
}

#[tokio::test]
async fn anything_but_get_waits_for_approval() {
    let site = Site::start().await;
    let url = site.put("/gates", Page::Echo);
    let post = json!({ "url": url, "method": "post", "body": "{\"open\": true}" });
    let disguised = json!({ "url": url, "headers": ["X-HTTP-Method-Override: DELETE"] });
    for arguments in [&post, &disguised] {
        assert_eq!(request(&app(), arguments.clone(), &[]).await["error"]["code"], "not_approved");
    }
    assert!(site.visits("/gates").is_empty());
    let echo = request(&app(), post, &["--yes"]).await["text"].to_string();
    assert!(["> POST ", "application/json", "open"].iter().all(|part| echo.contains(part)), "{echo}");
}

#[tokio::test]
async fn a_host_s_key_is_sent_and_never_stored_and_a_header_stays_one_header() {
    let site = Site::start().await;
    let (url, app) = (site.put("/me", Page::Echo), app().with_env("FOOTNOTE_KEY_127_0_0_1", "k-mill-77"));
    assert!(request(&app, json!({ "url": url }), &[]).await["text"].as_str().unwrap().contains("Bearer [key]"));
    assert!(site.visits("/me") == ["Bearer k-mill-77"] && !app.has_stored("k-mill-77"));
    for header in ["A: b\r\nC: d", "Host: other.example"] {
        assert_eq!(
            request(&app, json!({ "url": url, "headers": [header] }), &[]).await["error"]["code"],
            "bad_arguments"
        );
    }
}

#[tokio::test]
async fn a_refusal_brings_the_server_s_reason() {
    let site = Site::start().await;
    let url = site.put("/level", Page::Raw(422, "text/plain", "The pond is unknown.".into()));
    let refused = request(&app(), json!({ "url": url }), &[]).await;
    assert!(refused["ok"] == false && refused["text"].as_str().unwrap().contains("422: “The pond is unknown.”"));
}
