//! A scripted Chat Completions server that rejects what hosted ones reject.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::process::serve;

#[derive(Clone)]
pub enum Turn {
    Say(String),
    /// Tools and their arguments as text.
    Calls(Vec<(String, String)>),
    /// Raw deltas, and a finish reason.
    Deltas(Vec<Value>, &'static str),
    /// A status, a `Retry-After` and a body.
    Refuse(u16, Option<&'static str>, Value),
    /// Says this much and closes the connection.
    Die(&'static str),
    /// Says this much and then nothing.
    Stall(&'static str),
}

pub fn say(text: &str) -> Turn {
    Turn::Say(text.into())
}

pub fn call(tool: &str, arguments: Value) -> Turn {
    calls(&[(tool, arguments)])
}

pub fn calls(list: &[(&str, Value)]) -> Turn {
    Turn::Calls(list.iter().map(|(tool, arguments)| (tool.to_string(), arguments.to_string())).collect())
}

type Responder = Box<dyn Fn(&Value) -> Turn + Send>;

#[derive(Default)]
struct Script {
    turns: VecDeque<Turn>,
    /// In place of `turns`.
    responder: Option<Responder>,
    delay: Duration,
    requests: Vec<Value>,
    key: Option<String>,
    context_tokens: Option<usize>,
}

pub struct Model {
    pub url: String,
    script: Arc<Mutex<Script>>,
}

impl Model {
    pub async fn start(turns: impl IntoIterator<Item = Turn>) -> Self {
        let script = Arc::new(Mutex::new(Script { turns: turns.into_iter().collect(), ..Script::default() }));
        let list = || async { Json(json!({ "data": [{ "id": "scripted" }] })) };
        let router = Router::new().route("/v1/chat/completions", post(complete)).route("/v1/models", get(list));
        Self { url: format!("{}/v1", serve(router.with_state(script.clone())).await), script }
    }

    /// For requests that come in no fixed order.
    pub async fn answering(responder: impl Fn(&Value) -> Turn + Send + 'static) -> Self {
        let model = Self::start([]).await;
        model.script.lock().unwrap().responder = Some(Box::new(responder));
        model
    }

    /// Before each reply.
    pub fn with_delay(self, delay: Duration) -> Self {
        self.script.lock().unwrap().delay = delay;
        self
    }

    pub fn requiring(self, key: &str) -> Self {
        self.script.lock().unwrap().key = Some(key.into());
        self
    }

    #[cfg(target_os = "linux")]
    pub fn require_no_key(&self) {
        self.script.lock().unwrap().key = None;
    }

    /// A longer request is refused, and uses up no turn of the script. A token is 3.5 letters or one Chinese character.
    pub fn with_context(self, tokens: usize) -> Self {
        self.script.lock().unwrap().context_tokens = Some(tokens);
        self
    }

    /// Those that passed the key check.
    pub fn requests(&self) -> Vec<Value> {
        self.script.lock().unwrap().requests.clone()
    }

    /// The text of each message with this role in the latest request.
    pub fn heard(&self, role: &str) -> Vec<String> {
        let request = self.requests().pop().unwrap();
        let messages = request["messages"].as_array().unwrap().iter().filter(|message| message["role"] == role);
        messages.map(|message| message["content"].as_str().unwrap().into()).collect()
    }
}

async fn complete(
    State(script): State<Arc<Mutex<Script>>>,
    headers: HeaderMap,
    Json(request): Json<Value>,
) -> Response {
    let refuse = |status, message: String| (status, Json(json!({ "error": { "message": message } }))).into_response();
    let delay = script.lock().unwrap().delay;
    tokio::time::sleep(delay).await;
    let mut script = script.lock().unwrap();
    let given = headers.get("authorization").map_or("", |value| value.to_str().unwrap().trim_start_matches("Bearer "));
    if script.key.as_ref().is_some_and(|key| key != given) {
        return refuse(StatusCode::UNAUTHORIZED, format!("Incorrect API key provided: {given}"));
    }
    script.requests.push(request.clone());
    let tokens = request.to_string().chars().map(|c| if c.is_ascii() { 2 } else { 7 }).sum::<usize>() / 7;
    if let Some(limit) = script.context_tokens.filter(|limit| tokens > *limit) {
        let message = format!("request ({tokens} tokens) exceeds the available context size ({limit} tokens)");
        return refuse(StatusCode::BAD_REQUEST, message);
    }
    let responded = script.responder.as_ref().map(|responder| responder(&request));
    match validate(&request)
        .and_then(|()| responded.or_else(|| script.turns.pop_front()).ok_or("the script has run out"))
    {
        Ok(turn) => respond(turn),
        Err(fault) => refuse(StatusCode::BAD_REQUEST, fault.into()),
    }
}

pub(super) fn validate(request: &Value) -> Result<(), &'static str> {
    let mut unanswered: Vec<&Value> = Vec::new();
    let mut previous = "";
    for message in request["messages"].as_array().ok_or("no messages")? {
        let role = message["role"].as_str().ok_or("no role")?;
        if role == "tool" {
            let position =
                unanswered.iter().position(|id| **id == message["tool_call_id"]).ok_or("a result with no call")?;
            unanswered.remove(position);
        } else if !unanswered.is_empty() {
            return Err("a call with no result");
        } else if role == previous || (previous, role) == ("tool", "user") || role == "system" && !previous.is_empty() {
            return Err("roles must alternate");
        }
        for call in message["tool_calls"].as_array().into_iter().flatten() {
            let arguments = call["function"]["arguments"].as_str().ok_or("arguments must be a string")?;
            serde_json::from_str::<Value>(arguments).map_err(|_| "arguments must be JSON")?;
            unanswered.push(&call["id"]);
        }
        previous = role;
    }
    if unanswered.is_empty() && previous != "assistant" {
        Ok(())
    } else {
        Err("the last message must be the user's or a result")
    }
}

fn respond(turn: Turn) -> Response {
    let chunk =
        |delta: Value, finish: Value| json!({ "choices": [{ "delta": delta, "finish_reason": finish }] }).to_string();
    let words = |text: &str| {
        text.split_inclusive(' ').map(|word| chunk(json!({ "content": word }), Value::Null)).collect::<Vec<_>>()
    };
    let usage = json!({ "choices": [], "usage": { "prompt_tokens": 100, "completion_tokens": 10 } }).to_string();
    let ending = |reason: &str| vec![chunk(json!({}), reason.into()), usage.clone(), "[DONE]".into()];
    let events = match &turn {
        Turn::Say(text) => [words(text), ending("stop")].concat(),
        Turn::Die(text) | Turn::Stall(text) => words(text),
        Turn::Deltas(deltas, reason) => {
            deltas.iter().map(|delta| chunk(delta.clone(), Value::Null)).chain(ending(reason)).collect()
        }
        Turn::Calls(list) => {
            let pieces = list.iter().enumerate().flat_map(|(index, (name, arguments))| {
                let opening = json!({ "index": index, "id": format!("call_{index}"), "function": { "name": name, "arguments": "" } });
                [opening, json!({ "index": index, "function": { "arguments": arguments } })]
            });
            pieces
                .map(|piece| chunk(json!({ "tool_calls": [piece] }), Value::Null))
                .chain(ending("tool_calls"))
                .collect()
        }
        Turn::Refuse(status, wait, body) => {
            let mut response = (StatusCode::from_u16(*status).unwrap(), Json(body.clone())).into_response();
            response.headers_mut().extend(wait.map(|wait| (axum::http::header::RETRY_AFTER, wait.parse().unwrap())));
            return response;
        }
    };
    let events = stream::iter(events).then(async |data| {
        tokio::time::sleep(Duration::from_millis(4)).await;
        Ok::<_, std::io::Error>(format!("data: {data}\n\n"))
    });
    let silence = stream::pending().take(usize::from(matches!(turn, Turn::Stall(_))));
    ([("content-type", "text/event-stream")], Body::from_stream(events.chain(silence))).into_response()
}
