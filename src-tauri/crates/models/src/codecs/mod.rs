//! A codec for each wire protocol. Events are read as loose JSON: between servers, any field may be absent, null or
//! of another type.

mod anthropic;
mod chat;
mod ollama;
mod responses;

use std::collections::HashSet;

use footnote_protocol::record::Usage;
use footnote_protocol::settings::WireProtocol;
use serde_json::{Value, json};

use crate::bill::SoFar;
use crate::dialects::Dialect;
use crate::{Delta, Failure, Message, Request, Said, ToolCall, ToolSpec};

pub(crate) struct Codec {
    /// After the model's `url`.
    pub path: &'static str,
    pub list_path: &'static str,
    /// What people paste after the `url`, the longest first.
    pub endings: &'static [&'static str],
    pub encode: fn(&Target<'_>, &Request) -> Encoded,
    pub decoder: fn() -> Box<dyn Decoder>,
}

pub(crate) fn of(protocol: WireProtocol) -> &'static Codec {
    match protocol {
        WireProtocol::Chat | WireProtocol::Local => &chat::CODEC,
        WireProtocol::Responses => &responses::CODEC,
        WireProtocol::Anthropic => &anthropic::CODEC,
        WireProtocol::Ollama => &ollama::CODEC,
    }
}

/// Whom a request is for.
pub(crate) struct Target<'a> {
    pub name: &'a str,
    pub dialect: Dialect,
    pub context_tokens: usize,
}

pub(crate) struct Encoded {
    pub body: Value,
    /// What the reply's signatures will be bound to, where they are.
    pub prefix: String,
}

impl From<Value> for Encoded {
    fn from(body: Value) -> Self {
        Self { body, prefix: String::new() }
    }
}

pub(crate) trait Decoder: Send {
    fn feed(&mut self, event: &Value) -> Delta;
    fn so_far(&self) -> SoFar;
    /// `closed` is whether the server marked the end, by `[DONE]` or by sending the reply whole.
    fn finish(self: Box<Self>, closed: bool) -> Result<Decoded, Failure>;
}

#[derive(Debug, Default)]
pub(crate) struct Decoded {
    pub calls: Vec<ToolCall>,
    pub usage: Usage,
    pub cut_short: bool,
    /// What the same codec needs to replay the reasoning.
    pub thought: Option<Value>,
}

/// Makes a session's history acceptable to this model, whichever models wrote it: others' reasoning is left out, and
/// a call whose id is repeated or of a foreign shape gets another.
pub(crate) fn adapted(request: &Request, author: &str, dialect: Dialect) -> Request {
    let mut request = request.clone();
    let (mut used, mut unanswered) = (HashSet::new(), Vec::new());
    for message in &mut request.messages {
        match message {
            Message::Assistant(said) => {
                said.thought.take_if(|thought| thought.author != author);
                if said.thought.is_none() {
                    said.reasoning.clear();
                }
                for ToolCall { id, .. } in &mut said.calls {
                    let is_short = id.len() == 9 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
                    let is_plain =
                        id.len() <= 40 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
                    let fits = if dialect.short_ids { is_short } else { is_plain || said.thought.is_some() };
                    if !fits || used.contains(id) {
                        let mut fresh = (used.len()..).map(|number| format!("id{number:07}"));
                        *id = fresh.find(|id| !used.contains(id)).unwrap_or_default();
                    }
                    used.insert(id.clone());
                }
                unanswered = said.calls.iter().rev().map(|call| call.id.clone()).collect();
            }
            Message::Tool(result) => result.call_id = unanswered.pop().unwrap_or_default(),
            Message::System(_) | Message::User(_) | Message::Picture(_) => {}
        }
    }
    request
}

/// Chat Completions and Ollama take pictures only from the user, and some servers refuse a user message straight after a
/// result. So a reply and a user message go between a result and its pictures.
fn with_user_before_pictures(messages: &[Message]) -> Vec<Message> {
    let mut all = Vec::new();
    for message in messages {
        if let (Some(Message::Tool(_)), Message::Picture(_)) = (all.last(), message) {
            all.push(Message::Assistant(Said::text("I will look at the picture.")));
            all.push(Message::User("Here it is. Go on with my question.".into()));
        }
        all.push(message.clone());
    }
    all
}

/// A tool as Chat Completions and Ollama list it.
fn function_tool(tool: &ToolSpec) -> Value {
    json!({ "type": "function", "function": { "name": tool.name, "description": tool.description, "parameters": tool.schema } })
}

fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or_default()
}

/// Adds a streamed piece to the text in `object[field]`. Indexing would panic on what is no object.
fn append(object: &mut Value, field: &str, piece: &Value) {
    let slot = object
        .as_object_mut()
        .zip(piece.as_str())
        .map(|(object, piece)| (object.entry(field).or_insert("".into()), piece));
    match slot {
        Some((Value::String(whole), piece)) => whole.push_str(piece),
        Some((other, piece)) => *other = piece.into(),
        None => {}
    }
}

/// Arguments come as JSON in a string, or as the object itself.
fn arguments(value: &Value) -> String {
    if value.is_string() || value.is_null() { text(value) } else { value.to_string() }
}
