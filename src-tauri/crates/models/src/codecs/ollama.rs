//! Ollama's own API, the only one through which its context can be set.

use footnote_protocol::record::Usage;
use serde_json::{Value, json};

use super::{Codec, Decoded, Decoder, Encoded, Target, arguments, count, function_tool, list, text};
use crate::{Delta, Failure, Message, Request, Said, ToolCall};

pub(super) const CODEC: Codec = Codec {
    path: "api/chat",
    list_path: "api/tags",
    endings: &["/api/chat", "/api", "/v1"],
    encode,
    decoder: || Box::<Lines>::default(),
};

fn encode(Target { name, context_tokens, .. }: &Target<'_>, request: &Request) -> Encoded {
    let messages = request.messages.iter().map(|message| match message {
        Message::System(text) => json!({ "role": "system", "content": text }),
        Message::User(text) => json!({ "role": "user", "content": text }),
        Message::Assistant(said) => assistant(said),
        Message::Tool(result) => {
            json!({ "role": "tool", "content": result.text, "tool_name": result.name, "tool_call_id": result.call_id })
        }
    });
    // Without `truncate` and `shift`, an overflow silently drops the oldest messages, and the question first.
    let mut body = json!({
        "model": name, "messages": messages.collect::<Value>(), "stream": true,
        "options": { "num_ctx": context_tokens }, "truncate": false, "shift": false,
    });
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(function_tool).collect();
    }
    if let Some(schema) = &request.schema {
        body["format"] = schema.clone();
    }
    if let Some(tokens) = request.max_tokens {
        body["options"]["num_predict"] = tokens.into();
    }
    body.into()
}

fn assistant(said: &Said) -> Value {
    let mut message = json!({ "role": "assistant", "content": said.text });
    if !said.calls.is_empty() {
        let calls = said
            .calls
            .iter()
            .map(|call| json!({ "id": call.id, "function": { "name": call.name, "arguments": call.input() } }));
        message["tool_calls"] = calls.collect();
        if !said.reasoning.is_empty() {
            message["thinking"] = said.reasoning.as_str().into();
        }
    }
    message
}

#[derive(Default)]
struct Lines {
    decoded: Decoded,
    is_done: bool,
}

impl Decoder for Lines {
    fn feed(&mut self, line: &Value) -> Delta {
        let message = &line["message"];
        self.decoded.calls.extend(list(&message["tool_calls"]).iter().map(|call| ToolCall {
            id: text(&call["id"]),
            name: text(&call["function"]["name"]),
            arguments: arguments(&call["function"]["arguments"]),
        }));
        if line["done"] == true {
            let (input_tokens, output_tokens) = (count(&line["prompt_eval_count"]), count(&line["eval_count"]));
            self.decoded.usage = Usage { input_tokens, output_tokens, cached_tokens: 0 };
            (self.is_done, self.decoded.cut_short) = (true, line["done_reason"] == "length");
        }
        let delta = Delta { text: text(&message["content"]), reasoning: text(&message["thinking"]) };
        if !delta.reasoning.is_empty() {
            // It is plain text, and all that needs keeping is whose it is.
            self.decoded.thought = Some(json!({}));
        }
        delta
    }

    fn finish(self: Box<Self>, _closed: bool) -> Result<Decoded, Failure> {
        if self.is_done { Ok(self.decoded) } else { Err(Failure::cut_off()) }
    }
}
