//! Anthropic's Messages API, with prompt caching and signed thinking.

use std::collections::BTreeMap;

use footnote_protocol::record::Usage;
use footnote_protocol::{ModelProblem, Problem};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Codec, Decoded, Decoder, Encoded, Target, append, arguments, count, filled, list, text};
use crate::bill::SoFar;
use crate::{Delta, Failure, Message, Request, Said, ToolCall};

pub(super) const CODEC: Codec = Codec {
    path: "v1/messages",
    list_path: "v1/models",
    endings: &["/v1/messages", "/v1"],
    encode,
    decoder: || Box::<Events>::default(),
};
/// Earlier models need a budget for thinking, and are used without it.
const ADAPTIVE_FROM: (u32, u32) = (4, 6);

fn encode(Target { name, dialect, context_tokens }: &Target<'_>, request: &Request) -> Encoded {
    let thinks = dialect.reasons && version(name) >= Some(ADAPTIVE_FROM);
    let room = (context_tokens / 4).clamp(1024, if thinks { 16_384 } else { 8192 });
    let mut body = json!({ "model": name, "max_tokens": request.max_tokens.unwrap_or(room), "stream": true });
    if thinks {
        body["thinking"] = json!({ "type": "adaptive", "display": "summarized" });
    }
    // One mark moves on with the conversation. The other keeps the tools and the system prompt for new sessions.
    let cached = json!({ "type": "ephemeral" });
    if let Some(Message::System(text)) = request.messages.first() {
        body["system"] = json!([{ "type": "text", "text": text, "cache_control": cached }]);
    }
    body["cache_control"] = cached;
    if !request.tools.is_empty() {
        let tools = request.tools.iter();
        body["tools"] =
            tools.map(|t| json!({ "name": t.name, "description": t.description, "input_schema": t.schema })).collect();
        if request.must_answer && dialect.can_forbid_calls {
            body["tool_choice"] = json!({ "type": "none" });
        }
    }
    if let Some(schema) = &request.schema {
        body["output_config"] = json!({ "format": { "type": "json_schema", "schema": schema } });
    }

    let mut history = History {
        messages: Vec::new(),
        digest: Sha256::new_with_prefix(format!("{}{}", body["system"], body["tools"])),
    };
    for message in &request.messages {
        match message {
            Message::System(_) => {}
            Message::User(text) => history.add("user", json!({ "type": "text", "text": text })),
            Message::Picture(picture) => {
                let source = json!({ "type": "base64", "media_type": picture.media_type, "data": picture.base64 });
                history.add("user", json!({ "type": "text", "text": picture.label }));
                history.add("user", json!({ "type": "image", "source": source }));
            }
            Message::Assistant(said) => {
                // A signature holds only after exactly what it was made after.
                let is_valid = dialect.reasons && said.thought.as_ref().is_some_and(|thought| thought.prefix == history.prefix());
                blocks(said, is_valid).into_iter().for_each(|block| history.add("assistant", block));
            }
            Message::Tool(result) => history.add(
                "user",
                json!({ "type": "tool_result", "tool_use_id": result.call_id, "content": result.text, "is_error": result.is_error }),
            ),
        }
    }
    let prefix = history.prefix();
    body["messages"] =
        history.messages.into_iter().map(|(role, content)| json!({ "role": role, "content": content })).collect();
    Encoded { body, prefix }
}

/// `claude-sonnet-4-6-20260217` is 4.6, and `claude-3-5-haiku` 3.5.
fn version(name: &str) -> Option<(u32, u32)> {
    let mut numbers =
        name.split_once("claude")?.1.split(['-', '.', '@']).filter_map(|part| part.parse().ok()).filter(|n| *n < 100);
    Some((numbers.next()?, numbers.next().unwrap_or(0)))
}

struct History {
    messages: Vec<(&'static str, Vec<Value>)>,
    digest: Sha256,
}

impl History {
    fn add(&mut self, role: &'static str, block: Value) {
        self.digest.update(format!("{role}{block}"));
        match self.messages.last_mut() {
            Some((last, blocks)) if *last == role => blocks.push(block),
            _ => self.messages.push((role, vec![block])),
        }
    }

    fn prefix(&self) -> String {
        hex::encode(self.digest.clone().finalize())
    }
}

fn blocks(said: &Said, with_thinking: bool) -> Vec<Value> {
    let mut calls = said
        .calls
        .iter()
        .map(|call| json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": call.input() }));
    let mut blocks: Vec<Value> = match said.thought.as_ref().filter(|_| with_thinking) {
        Some(thought) => {
            let stored = list(&thought.data).iter();
            stored
                .filter_map(|block| if block["type"] == "tool_use" { calls.next() } else { Some(block.clone()) })
                .collect()
        }
        None => [json!({ "type": "text", "text": said.text })].into_iter().chain(calls).collect(),
    };
    blocks.retain(|block| block["type"] != "text" || !text(&block["text"]).trim().is_empty());
    blocks
}

#[derive(Default)]
struct Events {
    blocks: BTreeMap<u64, Value>,
    /// Each count as it was last given.
    counts: BTreeMap<String, u64>,
    stop_reason: Option<String>,
}

impl Decoder for Events {
    fn feed(&mut self, event: &Value) -> Delta {
        for usage in [&event["message"]["usage"], &event["usage"]].into_iter().filter_map(Value::as_object) {
            self.counts.extend(usage.iter().filter_map(|(name, value)| Some((name.clone(), value.as_u64()?))));
        }
        let (index, delta) = (count(&event["index"]), &event["delta"]);
        if let Some(reason) = filled(&delta["stop_reason"]) {
            self.stop_reason = Some(reason.into());
        }
        let piece = if event["type"] == "content_block_start" {
            self.blocks.insert(index, event["content_block"].clone());
            &event["content_block"]
        } else {
            for field in ["text", "thinking", "signature", "partial_json"] {
                self.blocks.entry(index).and_modify(|block| append(block, field, &delta[field]));
            }
            delta
        };
        Delta { text: text(&piece["text"]), reasoning: text(&piece["thinking"]) }
    }

    fn so_far(&self) -> SoFar {
        let tokens = |name: &str| self.counts.get(name).copied().unwrap_or_default();
        let input = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"].map(tokens);
        let usage = Usage {
            input_tokens: input.into_iter().fold(0, u64::saturating_add),
            output_tokens: tokens("output_tokens"),
            cached_tokens: input[2],
            cost_millionths: 0,
        };
        let arguments = self.blocks.values().filter_map(|block| block["partial_json"].as_str());
        SoFar { usage, argument_bytes: arguments.map(str::len).sum() }
    }

    fn finish(self: Box<Self>, _closed: bool) -> Result<Decoded, Failure> {
        let cut_short = match self.stop_reason.as_deref() {
            None => return Err(Failure::cut_off()),
            Some("refusal") => return Err(Problem::from(ModelProblem::Filtered).into()),
            Some(reason) => matches!(reason, "max_tokens" | "model_context_window_exceeded"),
        };
        let calls = self.blocks.values().filter(|block| block["type"] == "tool_use").map(|block| ToolCall {
            id: text(&block["id"]),
            name: text(&block["name"]),
            arguments: filled(&block["partial_json"]).map_or_else(|| arguments(&block["input"]), Into::into),
        });
        let calls = calls.collect();
        let usage = self.so_far().usage;
        let has_thought = self.blocks.values().any(|block| text(&block["type"]).ends_with("thinking"));
        Ok(Decoded { calls, usage, cut_short, thought: has_thought.then(|| self.blocks.into_values().collect()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_read_from_any_of_the_naming_schemes() {
        let names =
            ["claude-sonnet-4-6", "claude-3-5-haiku-20241022", "claude-opus-4-20250514", "claude-fable-5", "glm-5"];
        assert_eq!(names.map(version), [Some((4, 6)), Some((3, 5)), Some((4, 0)), Some((5, 0)), None]);
    }
}
