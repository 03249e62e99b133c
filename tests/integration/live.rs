//! `scripts/live`, with every address pointed at a scripted server.

use std::process::Stdio;

use serde_json::json;

use crate::support::*;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../scripts/live");

#[tokio::test]
async fn it_tells_what_works_what_fails_and_what_it_skipped() {
    let (gemini, claude, site) =
        (Provider::start("gemini").await, Provider::start("anthropic").await, Site::start().await);
    site.put("/api/v1/search", Page::json(json!({ "hits": [{ "objectID": "7", "title": "SQLite" }] })));
    site.put("/works", Page::Raw(429, "application/json", "{}".into()));
    site.put("/models", Page::json(json!({ "data": [{ "id": "whisper" }, { "id": "mistral-small-latest" }] })));
    let app = App::new().with_env("FOOTNOTE_TEST_PROGRAMS", program("footnote").parent().unwrap().to_str().unwrap());
    let mut script = tokio::process::Command::new(SCRIPT);
    // The real home folder may be where Python is.
    script.env_clear().envs(&app.env).envs(std::env::var("HOME").map(|home| ("HOME", home)));
    for (name, url, model) in
        [("GEMINI", format!("{}/v1", gemini.origin), "m1"), ("ANTHROPIC", claude.origin.clone(), "claude-fable-5-1")]
    {
        script.env(format!("FOOTNOTE_LIVE_URL_{name}"), url).env(format!("FOOTNOTE_LIVE_MODEL_{name}"), model);
    }
    script.envs(
        ["HN", "OPENALEX", "MISTRAL", "GROQ", "BRAVE"].map(|name| (format!("FOOTNOTE_LIVE_URL_{name}"), &site.origin)),
    );
    script.envs([
        ("FOOTNOTE_KEY_GEMINI", PROVIDER_KEY),
        ("FOOTNOTE_KEY_ANTHROPIC", "sk-wrong"),
        ("FOOTNOTE_KEY_MISTRAL", "sk-m"),
    ]);
    script.args(["gemini", "anthropic", "mistral", "groq", "hn", "openalex", "brave"]);
    let ran = Ran::of(script.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()).await;

    let expected = [
        ["gemini", "ok", "m1, 200 + 20 tokens"],
        ["anthropic", "FAILED", "model_key_rejected"],
        ["mistral", "FAILED", "model_wrong_address"],
        ["groq", "skipped", "no key"],
        ["hn", "ok", "1 found"],
        ["openalex", "FAILED", "A key is free"],
        ["brave", "skipped", "no key"],
    ];
    let rows: Vec<&str> = ran.stdout.lines().skip(1).collect();
    assert_eq!((ran.code, rows.len()), (1, expected.len()), "{}{}", ran.stdout, ran.stderr);
    for (row, parts) in rows.iter().zip(expected) {
        assert!(parts.iter().all(|part| row.contains(part)), "{row}");
    }
}

#[test]
fn it_knows_every_provider_and_service() {
    let script = std::fs::read_to_string(format!("{SCRIPT}.py")).unwrap();
    for preset in footnote_models::dialects::presets() {
        let address = if preset.key_url.is_some() { format!("\"{}\"", preset.url) } else { "None".into() };
        assert!(
            script.contains(&format!("\"{}\": ({}, {address},", preset.id, json!(preset.protocol))),
            "{}",
            preset.id
        );
    }
    for service in footnote_search::services::every_provider() {
        assert!(script.contains(&format!("\"{}\": ", service.name)), "{}", service.name);
    }
}
