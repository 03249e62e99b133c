//! Each protocol and dialect, against a server that refuses what the real one refuses.

use footnote_protocol::Step;
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

fn app_with(providers: &[Provider], is_told: bool) -> App {
    let app = App::new().with_settings("[check]\njudge = false\nrepair = false");
    let app = providers.iter().fold(app, |app, provider| app.with_settings(&provider.entry(is_told)));
    DIALECTS.iter().fold(app, |app, dialect| {
        app.with_env(&format!("FOOTNOTE_KEY_{}", dialect.to_uppercase().replace('-', "_")), PROVIDER_KEY)
    })
}

/// A turn with two calls, in `session` unless that is null.
async fn turn(app: &App, dialect: &str, session: &Value) -> Value {
    let session = session.as_str().map(|session| vec!["--session", session]).unwrap_or_default();
    let turn = app.json(&[&["ask", "Two sums, please.", "--model", dialect], &session[..]].concat()).await;
    assert_eq!(turn["answer"], "123 × 456 = 56088 [1].", "{dialect}: {turn}");
    let sums: Vec<_> =
        turn["calls"].as_array().unwrap().iter().map(|call| (&call["arguments"]["expression"], &call["ok"])).collect();
    assert_eq!(json!(sums), json!([["123*456", true], ["6*7", true]]), "{dialect}");
    turn
}

#[tokio::test]
async fn each_carries_two_turns_with_tools_shows_its_reasoning_and_counts_its_tokens() {
    for dialect in DIALECTS {
        let provider = [Provider::start(dialect).await];
        let app = app_with(&provider, true);
        let first = turn(&app, dialect, &Value::Null).await;
        let second = turn(&app, dialect, &first["session"]).await;
        assert_eq!(provider[0].refusals(), [""; 0], "{dialect}");
        assert_eq!(
            (&second["usage"]["input_tokens"], &second["usage"]["output_tokens"]),
            (&json!(200), &json!(20)),
            "{dialect}"
        );
        assert!(second["usage"]["cached_tokens"] == 120 || dialect == "ollama", "{dialect}");
        let steps = app.engine().sessions.open(first["session"].as_str().unwrap()).unwrap().turns.remove(0).steps;
        let has_reasoned = matches!(&steps[0], Step::Reasoning { text } if text.ends_with("Two sums."));
        assert!(has_reasoned || ["openai", "gemini"].contains(&dialect), "{dialect}: {steps:?}");

        let history =
            |request: &Value| request.get("input").unwrap_or(&request["messages"]).as_array().unwrap().clone();
        let requests = provider[0].accepted();
        assert!(requests.windows(2).all(|pair| history(&pair[1]).starts_with(&history(&pair[0]))), "{dialect}");
        let signed = requests[3].to_string().matches("OWN<").count();
        assert!(signed == 3 || !["anthropic", "responses"].contains(&dialect), "{dialect}: {signed}");
    }
}

#[tokio::test]
async fn one_session_goes_through_every_model_and_back() {
    let providers = join_all(DIALECTS.map(Provider::start)).await;
    let (app, mut session) = (app_with(&providers, true), Value::Null);
    for dialect in DIALECTS.iter().chain(DIALECTS.iter().rev()) {
        session = turn(&app, dialect, &session).await["session"].take();
    }
    assert_eq!(providers.iter().flat_map(Provider::refusals).collect::<Vec<_>>(), [""; 0]);
}

#[tokio::test]
async fn behind_a_gateway_each_dialect_is_learned_from_its_refusals() {
    let providers = join_all(DIALECTS.map(Provider::start)).await;
    let (app, mut session) = (app_with(&providers, false), Value::Null);
    for dialect in DIALECTS {
        session = turn(&app, dialect, &session).await["session"].take();
    }
    assert!(providers.iter().flat_map(Provider::refusals).count() >= 4);
}

#[tokio::test]
async fn a_new_tool_between_turns_drops_the_signatures_that_it_spoils() {
    let provider = [Provider::start("anthropic").await];
    let app = app_with(&provider, true);
    let first = turn(&app, "anthropic", &Value::Null).await;
    turn(&app.with_search("http://127.0.0.1:1"), "anthropic", &first["session"]).await;
    assert_eq!(provider[0].refusals(), [""; 0]);
    assert_eq!(provider[0].accepted()[3].to_string().matches("OWN<").count(), 1);
}

#[tokio::test]
async fn an_unverified_organisation_loses_the_summary_and_keeps_its_reasoning() {
    let provider = [Provider::start("responses").await];
    turn(&app_with(&provider, true).with_env("FOOTNOTE_KEY_RESPONSES", UNVERIFIED_KEY), "responses", &Value::Null)
        .await;
    assert_eq!(provider[0].refusals().len(), 1);
    assert!(provider[0].accepted()[1].to_string().contains("OWN<responses>"));
}

#[tokio::test]
async fn a_wrong_key_is_known_though_it_comes_as_a_400() {
    let provider = [Provider::start("gemini").await];
    let app = app_with(&provider, true).with_env("FOOTNOTE_KEY_GEMINI", "sk-wrong");
    assert_eq!(app.json(&["ask", "Hi", "--model", "gemini"]).await["error"]["code"], "model_key_rejected");
}

#[tokio::test]
async fn lm_studio_is_asked_for_its_loaded_context_on_any_port() {
    let provider = [Provider::start("lmstudio").await];
    let app = app_with(&provider, false);
    let engine = app.engine();
    let settings = footnote_protocol::settings::ModelSettings {
        url: format!("{}/v1", provider[0].origin),
        name: "m1".into(),
        ..Default::default()
    };
    let (model, _) = engine.models.open("lmstudio", &settings, Some("")).await.unwrap();
    assert_eq!(model.abilities().await.context_tokens, Some(100_000));
}
