//! Ollama's own API, the only one through which its context can be set.

use footnote_protocol::record::Usage;
use serde_json::{Value, json};

use super::{
    Codec, Decoded, Decoder, Encoded, Target, arguments, count, function_tool, list, text, with_user_before_pictures,
};
use crate::bill::SoFar;
use crate::{Delta, Failure, Message, Picture, Request, Said, ToolCall};

pub(super) const CODEC: Codec = Codec {
    path: "api/chat",
    list_path: "api/tags",
    endings: &["/api/chat", "/api", "/v1"],
    encode,
    decoder: || Box::<Lines>::default(),
};

fn encode(Target { name, context_tokens, .. }: &Target<'_>, request: &Request) -> Encoded {
    let mut messages = Vec::new();
    for message in &with_user_before_pictures(&request.messages) {
        match message {
            Message::System(text) => messages.push(json!({ "role": "system", "content": text })),
            Message::User(text) => messages.push(json!({ "role": "user", "content": text })),
            Message::Assistant(said) => messages.push(assistant(said)),
            Message::Tool(result) => messages.push(
                json!({ "role": "tool", "content": result.text, "tool_name": result.name, "tool_call_id": result.call_id }),
            ),
            Message::Picture(picture) => messages.last_mut().into_iter().for_each(|user| add_picture(user, picture)),
        }
    }
    // Without `truncate` and `shift`, an overflow silently drops the oldest messages, and the question first.
    let mut body = json!({
        "model": name, "messages": messages, "stream": true,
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

/// The pictures are a list beside the text, so their labels are in the same order.
fn add_picture(message: &mut Value, picture: &Picture) {
    message["content"] = format!("{}\n\n{}", text(&message["content"]), picture.label).into();
    message["images"] = list(&message["images"]).iter().cloned().chain([picture.base64.as_str().into()]).collect();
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
            self.decoded.usage = Usage { input_tokens, output_tokens, cached_tokens: 0, cost_millionths: 0 };
            (self.is_done, self.decoded.cut_short) = (true, line["done_reason"] == "length");
        }
        let delta = Delta { text: text(&message["content"]), reasoning: text(&message["thinking"]) };
        if !delta.reasoning.is_empty() {
            // It is plain text, and all that needs keeping is whose it is.
            self.decoded.thought = Some(json!({}));
        }
        delta
    }

    fn so_far(&self) -> SoFar {
        SoFar {
            usage: self.decoded.usage,
            argument_bytes: self.decoded.calls.iter().map(|call| call.arguments.len()).sum(),
        }
    }

    fn finish(self: Box<Self>, _closed: bool) -> Result<Decoded, Failure> {
        if self.is_done { Ok(self.decoded) } else { Err(Failure::cut_off()) }
    }
}
