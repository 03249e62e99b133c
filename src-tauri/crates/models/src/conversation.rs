//! What is sent to a model and what comes back, in no provider's terms.

use footnote_protocol::record::{Thought, Usage};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    System(String),
    User(String),
    Assistant(Said),
    Tool(ToolResult),
    /// It follows the user's message or a step's last result. Only more pictures or a reply follow it.
    Picture(Picture),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// This tells the model which source the picture is.
    pub label: String,
    pub media_type: &'static str,
    pub base64: String,
}

/// A reply, as it is replayed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Said {
    pub text: String,
    pub calls: Vec<ToolCall>,
    pub reasoning: String,
    pub thought: Option<Thought>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    pub arguments: String,
}

/// The results of a reply follow it, in the order of its calls.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolResult {
    pub call_id: String,
    pub name: String,
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub schema: Value,
}

#[derive(Clone, Default)]
pub struct Request {
    pub messages: Vec<Message>,
    pub tools: Vec<ToolSpec>,
    /// Keep the tools listed, which caches depend on, but forbid calling them.
    pub must_answer: bool,
    /// A JSON schema that the reply must fit.
    pub schema: Option<Value>,
    pub max_tokens: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Delta {
    pub text: String,
    pub reasoning: String,
}

/// What is known only once a reply has ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completion {
    pub calls: Vec<ToolCall>,
    pub usage: Usage,
    /// The reply hit the model's length limit.
    pub cut_short: bool,
    /// It was making calls when it did. They are not in `calls`, and are never run.
    pub lost_calls: bool,
    pub thought: Option<Thought>,
}

impl Said {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Picture {
    pub(crate) fn data_address(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64)
    }
}

impl Delta {
    pub fn add(&mut self, more: &Self) {
        self.text += &more.text;
        self.reasoning += &more.reasoning;
    }
}

impl ToolCall {
    /// For protocols that want an object. A replayed call's arguments are always one.
    pub(crate) fn input(&self) -> Value {
        serde_json::from_str(&self.arguments).unwrap_or_else(|_| serde_json::json!({}))
    }
}
