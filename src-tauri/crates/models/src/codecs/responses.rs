//! OpenAI's Responses API, used without its server-side storage.

use footnote_protocol::record::Usage;
use footnote_protocol::{ModelProblem, Problem};
use serde_json::{Value, json};

use super::{Codec, Decoded, Decoder, Encoded, Target, arguments, count, list, text};
use crate::bill::SoFar;
use crate::{Delta, Failure, Message, Request, Said, ToolCall};

pub(super) const CODEC: Codec = Codec {
    path: "responses",
    list_path: "models",
    endings: &["/responses"],
    encode,
    decoder: || Box::<Events>::default(),
};
/// These refuse every mention of reasoning.
const WITHOUT_REASONING: [&str; 3] = ["gpt-3", "gpt-4", "chatgpt"];

fn encode(Target { name, dialect, .. }: &Target<'_>, request: &Request) -> Encoded {
    let mut body = json!({ "model": name, "stream": true, "store": false });
    let mut input = Vec::new();
    for message in &request.messages {
        match message {
            Message::System(text) => body["instructions"] = text.as_str().into(),
            Message::User(text) => input.push(json!({ "type": "message", "role": "user", "content": text })),
            Message::Picture(picture) => {
                let image = json!({ "type": "input_image", "image_url": picture.data_address(), "detail": "auto" });
                let content = json!([{ "type": "input_text", "text": picture.label }, image]);
                input.push(json!({ "type": "message", "role": "user", "content": content }));
            }
            Message::Assistant(said) => input.extend(items(said, dialect.reasons)),
            Message::Tool(result) => {
                input.push(json!({ "type": "function_call_output", "call_id": result.call_id, "output": result.text }));
            }
        }
    }
    body["input"] = input.into();
    if dialect.reasons && !WITHOUT_REASONING.iter().any(|family| name.starts_with(family)) {
        body["include"] = json!(["reasoning.encrypted_content"]);
        if dialect.summarises {
            body["reasoning"] = json!({ "summary": "auto" });
        }
    }
    if !request.tools.is_empty() {
        // Left to itself, this API makes every optional argument required.
        let tools = request.tools.iter().map(|tool| {
            json!({ "type": "function", "name": tool.name, "description": tool.description, "parameters": tool.schema, "strict": false })
        });
        body["tools"] = tools.collect();
        if request.must_answer && dialect.can_forbid_calls {
            body["tool_choice"] = "none".into();
        }
    }
    if let Some(schema) = &request.schema {
        body["text"] =
            json!({ "format": { "type": "json_schema", "name": "reply", "schema": schema, "strict": false } });
    }
    if let Some(tokens) = request.max_tokens {
        body["max_output_tokens"] = tokens.into();
    }
    body.into()
}

/// A reasoning item must be followed by the very items that followed it, known by their ids.
fn items(said: &Said, may_reason: bool) -> Vec<Value> {
    let mut calls = said.calls.iter().map(
        |call| json!({ "type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments }),
    );
    let Some(thought) = said.thought.as_ref().filter(|_| may_reason) else {
        let words =
            (!said.text.is_empty()).then(|| json!({ "type": "message", "role": "assistant", "content": said.text }));
        return words.into_iter().chain(calls).collect();
    };
    let replayed = list(&thought.data).iter().filter_map(|item| {
        if item["type"] != "function_call" {
            return Some(item.clone());
        }
        let mut call = calls.next()?;
        call["id"] = item["id"].clone();
        Some(call)
    });
    replayed.collect()
}

#[derive(Default)]
struct Events {
    items: Vec<Value>,
    has_begun_call: bool,
    argument_bytes: usize,
    /// The `response` of the closing event.
    response: Option<Value>,
}

impl Decoder for Events {
    fn feed(&mut self, event: &Value) -> Delta {
        let mut delta = Delta::default();
        match event["type"].as_str().unwrap_or_default().trim_start_matches("response.") {
            "output_text.delta" | "refusal.delta" => delta.text = text(&event["delta"]),
            "reasoning_summary_text.delta" | "reasoning_text.delta" => delta.reasoning = text(&event["delta"]),
            "reasoning_summary_text.done" => delta.reasoning = "\n\n".into(),
            "output_item.added" => self.has_begun_call |= event["item"]["type"] == "function_call",
            "function_call_arguments.delta" => self.argument_bytes += text(&event["delta"]).len(),
            "output_item.done" => self.items.push(event["item"].clone()),
            "completed" | "incomplete" => self.response = Some(event["response"].clone()),
            _ => {}
        }
        delta
    }

    fn so_far(&self) -> SoFar {
        let counts = self.response.as_ref().map_or(&Value::Null, |response| &response["usage"]);
        let usage = Usage {
            input_tokens: count(&counts["input_tokens"]),
            output_tokens: count(&counts["output_tokens"]),
            cached_tokens: count(&counts["input_tokens_details"]["cached_tokens"]),
            cost_millionths: 0,
        };
        SoFar { usage, argument_bytes: self.argument_bytes }
    }

    fn finish(mut self: Box<Self>, _closed: bool) -> Result<Decoded, Failure> {
        let usage = self.so_far().usage;
        let response = self.response.take().ok_or_else(Failure::cut_off)?;
        let reason = &response["incomplete_details"]["reason"];
        if reason == "content_filter" {
            return Err(Problem::from(ModelProblem::Filtered).into());
        }
        let cut_short = reason.is_string();
        let calls = self.items.iter().filter(|item| item["type"] == "function_call").map(|item| ToolCall {
            id: text(&item["call_id"]),
            name: text(&item["name"]),
            arguments: arguments(&item["arguments"]),
        });
        let calls = calls.chain((cut_short && self.has_begun_call).then(ToolCall::default)).collect();
        // With nothing stored, reasoning that is only an id cannot be looked up.
        self.items.retain(|item| item["type"] != "reasoning" || item["encrypted_content"].is_string());
        let thought = self.items.iter().any(|item| item["type"] == "reasoning").then(|| self.items.into());
        Ok(Decoded { calls, usage, cut_short, thought })
    }
}
