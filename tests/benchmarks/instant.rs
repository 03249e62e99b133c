//! Servers that add no waiting of their own, or just the waiting that they are told to.

use std::time::Duration;

use axum::body::Body;
use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

/// Each piece of the reply is made as it is sent.
pub type Pieces = Box<dyn Iterator<Item = Value> + Send>;

pub fn text(text: &str) -> Pieces {
    Box::new([json!({ "content": text })].into_iter())
}

pub fn call(tool: &str, arguments: Value) -> Pieces {
    let function = json!({ "name": tool, "arguments": arguments.to_string() });
    Box::new(
        [json!({ "tool_calls": [{ "index": 0, "id": "call_1", "type": "function", "function": function }] })]
            .into_iter(),
    )
}

pub fn has_result(request: &Value) -> bool {
    request["messages"].as_array().unwrap().last().unwrap()["role"] == "tool"
}

/// Speaks Chat Completions: `wait` before a reply, and `pace` between its pieces. Returns its address.
pub async fn model(
    wait: Duration,
    pace: Duration,
    reply: impl Fn(&Value) -> Pieces + Clone + Send + Sync + 'static,
) -> String {
    let complete = move |Json(request): Json<Value>| async move {
        let began = tokio::time::Instant::now() + wait;
        let pieces = reply(&request).map(|delta| json!({ "index": 0, "delta": delta }));
        let choices = pieces.chain([json!({ "index": 0, "delta": {}, "finish_reason": "stop" })]);
        let mut events = choices
            .map(|choice| format!("data: {}\n\n", json!({ "choices": [choice] })))
            .chain(["data: [DONE]\n\n".into()]);
        let ticks = stream::iter(0..).then(move |tick| async move {
            if !(wait + pace).is_zero() {
                tokio::time::sleep_until(began + pace * tick).await;
            }
        });
        let body = ticks.scan((), move |(), ()| std::future::ready(events.next().map(Ok::<_, std::io::Error>)));
        ([("content-type", "text/event-stream")], Body::from_stream(body))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    // Otherwise TCP holds a small piece back for up to 40 ms.
    let listener = listener.tap_io(|connection| connection.set_nodelay(true).unwrap());
    tokio::spawn(
        async move { axum::serve(listener, Router::new().route("/v1/chat/completions", post(complete))).await },
    );
    url
}

/// Nothing is spent on a probe, a judge or a repair.
pub fn app(model: &str) -> crate::support::App {
    let settings = "tools = \"native\"\ncontext_tokens = 128000\n[check]\njudge = false\nrepair = false";
    crate::support::App::new().with_model_at(model).with_settings(settings)
}
