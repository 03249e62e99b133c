//! A scripted server for each protocol and dialect, which refuses what the real one is documented or reported to
//! refuse. Every one plays the same part: it reasons, makes two calls, and answers once it has their results.

mod anthropic;
mod chat;
mod ollama;
mod responses;

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::serve;

pub const DIALECTS: [&str; 16] = [
    "openai",
    "responses",
    "anthropic",
    "ollama",
    "deepseek",
    "qwen",
    "kimi",
    "glm",
    "siliconflow",
    "openrouter",
    "gemini",
    "groq",
    "mistral",
    "vllm",
    "lmstudio",
    "llama-server",
];
pub const PROVIDER_KEY: &str = "sk-provider-5e1";
/// OpenAI takes this key for one of an organisation that is not verified.
pub const UNVERIFIED_KEY: &str = "new-sk-provider-5e1";
const UNVERIFIED: &str = "Your organization must be verified to generate reasoning summaries.";
const SUMS: [&str; 2] = [r#"{"expression":"123*456"}"#, r#"{"expression":"6*7"}"#];
const ANSWER: &str = "123 × 456 = 56088 [1].";

type Verdict<T = ()> = Result<T, String>;

#[derive(Default)]
struct Log {
    accepted: Vec<Value>,
    refusals: Vec<String>,
}

pub struct Provider {
    dialect: &'static str,
    pub origin: String,
    log: Arc<Mutex<Log>>,
}

/// One request, as a dialect's rules see it.
struct Heard<'a> {
    dialect: &'a str,
    headers: &'a HeaderMap,
    body: &'a Value,
}

impl Provider {
    pub async fn start(dialect: &'static str) -> Self {
        let log = Arc::<Mutex<Log>>::default();
        let shared = log.clone();
        let handler = move |uri: Uri, headers: HeaderMap, body: String| async move {
            answer(
                uri.path(),
                &Heard { dialect, headers: &headers, body: &body.parse().unwrap_or_default() },
                &mut shared.lock().unwrap(),
            )
        };
        Self { dialect, origin: serve(Router::new().fallback(handler)).await, log }
    }

    /// Its entry in the settings, which is named after the dialect. Unless `is_told`, Footnote must find that out.
    pub fn entry(&self, is_told: bool) -> String {
        let Self { dialect, origin, .. } = self;
        let (protocol, path, name) = match *dialect {
            "responses" => ("responses", "/v1", "gpt-6"),
            "anthropic" => ("anthropic", "", "claude-fable-5-1"),
            "ollama" => ("ollama", "", "m1"),
            _ => ("chat", "/v1", "m1"),
        };
        let told = if is_told && protocol == "chat" { format!("dialect = \"{dialect}\"") } else { String::new() };
        format!("[models.{dialect}]\nprotocol = \"{protocol}\"\nurl = \"{origin}{path}\"\nname = \"{name}\"\n{told}")
    }

    pub fn accepted(&self) -> Vec<Value> {
        self.log.lock().unwrap().accepted.clone()
    }

    pub fn refusals(&self) -> Vec<String> {
        self.log.lock().unwrap().refusals.clone()
    }
}

fn answer(path: &str, heard: &Heard<'_>, log: &mut Log) -> Response {
    let protocol: fn(&Heard<'_>) -> Verdict<Vec<Value>> = match (heard.dialect, path) {
        ("ollama", "/api/show") => return Json(ollama::shown()).into_response(),
        ("ollama", "/api/tags") => {
            return Json(json!({ "models": [{ "name": "m1" }, { "name": "nomic-embed-text" }] })).into_response();
        }
        ("lmstudio", "/v1/models") => {
            return Json(json!({ "data": [{ "id": "m1", "owned_by": "organization_owner" }] })).into_response();
        }
        ("lmstudio", "/api/v0/models") => {
            let model = json!({ "id": "m1", "max_context_length": 131_072, "loaded_context_length": 100_000 });
            return Json(json!({ "data": [model] })).into_response();
        }
        ("ollama", "/api/chat") => ollama::reply,
        ("anthropic", "/v1/messages") => anthropic::reply,
        ("responses", "/v1/responses") => responses::reply,
        ("ollama" | "anthropic" | "responses", _) => return StatusCode::NOT_FOUND.into_response(),
        (_, "/v1/chat/completions") => chat::reply,
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    match heard.is_sound().and_then(|()| protocol(heard)) {
        Ok(events) => {
            log.accepted.push(heard.body.clone());
            if heard.dialect == "ollama" {
                let lines: String = events.iter().map(|line| format!("{line}\n")).collect();
                return ([("content-type", "application/x-ndjson")], lines).into_response();
            }
            let events: String = events.iter().map(|event| format!(": keep-alive\n\ndata: {event}\n\n")).collect();
            ([("content-type", "text/event-stream")], events).into_response()
        }
        Err(fault) => {
            log.refusals.push(fault.clone());
            let param = (fault == UNVERIFIED).then_some("reasoning.summary");
            (StatusCode::BAD_REQUEST, Json(json!({ "error": { "message": fault, "param": param } }))).into_response()
        }
    }
}

impl Heard<'_> {
    /// Marks whatever only this server may be given back.
    fn secret(&self, what: &str) -> String {
        format!("OWN<{}>{what}", self.dialect)
    }

    fn is_sound(&self) -> Verdict {
        let key = self.header(if self.dialect == "anthropic" { "x-api-key" } else { "authorization" });
        require(key.ends_with(PROVIDER_KEY) || self.dialect == "ollama", "Please pass a valid API key")?;
        let text = self.body.to_string();
        require(text.matches("OWN<").count() == text.matches(&self.secret("")).count(), "another model's thoughts")?;
        require(
            ["temperature", "top_p", "seed", "stop"].iter().all(|field| self.body.get(field).is_none()),
            "a sampling field",
        )
    }

    fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

fn require(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
