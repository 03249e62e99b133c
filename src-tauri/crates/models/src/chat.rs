//! The codec for OpenAI's Chat Completions and the many servers that imitate it.
//!
//! Chunks are read as loose JSON: between servers, any field may be absent, null or of another type.

use footnote_protocol::Problem;
use footnote_protocol::record::Usage;
use serde_json::{Value, json};

use crate::{Completion, Delta, Failure, Message, Request, ToolCall};

pub(crate) fn encode(model: &str, request: &Request<'_>) -> Value {
    let messages: Vec<Value> = request.messages.iter().map(encode_message).collect();
    let mut body =
        json!({ "model": model, "messages": messages, "stream": true, "stream_options": { "include_usage": true } });
    if !request.tools.is_empty() {
        let tools = request.tools.iter().map(|tool| {
            let function = json!({ "name": tool.name, "description": tool.description, "parameters": tool.schema });
            json!({ "type": "function", "function": function })
        });
        body["tools"] = tools.collect();
        if request.must_answer {
            body["tool_choice"] = "none".into();
        }
    }
    body
}

fn encode_message(message: &Message) -> Value {
    match message {
        Message::System(text) => json!({ "role": "system", "content": text }),
        Message::User(text) => json!({ "role": "user", "content": text }),
        Message::Assistant { text, calls } if calls.is_empty() => json!({ "role": "assistant", "content": text }),
        Message::Assistant { text, calls } => {
            let calls = calls.iter().map(|call| {
                let function = json!({ "name": call.name, "arguments": call.arguments });
                json!({ "id": call.id, "type": "function", "function": function })
            });
            json!({ "role": "assistant", "content": text, "tool_calls": calls.collect::<Value>() })
        }
        Message::Tool { call_id, text } => json!({ "role": "tool", "tool_call_id": call_id, "content": text }),
    }
}

#[derive(Default)]
pub(crate) struct Decoder {
    /// Each with the `index` that the server gave it, if any.
    calls: Vec<(Option<u64>, ToolCall)>,
    usage: Usage,
    finish_reason: Option<String>,
}

impl Decoder {
    pub(crate) fn feed(&mut self, chunk: &Value) -> Delta {
        let choice = &chunk["choices"][0];
        // Usage may come more than once, and is never to be added up.
        for usage in [&chunk["usage"], &choice["usage"]].into_iter().filter(|usage| usage.is_object()) {
            let count = |name: &str| usage[name].as_u64().unwrap_or_default();
            self.usage = Usage {
                input_tokens: count("prompt_tokens"),
                output_tokens: count("completion_tokens"),
                cached_tokens: 0,
            };
        }
        if let Some(reason) = filled(&choice["finish_reason"]) {
            self.finish_reason = Some(reason.into());
        }
        // A server that ignores `stream` sends one whole message.
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        for piece in delta["tool_calls"].as_array().into_iter().flatten() {
            self.feed_call(piece);
        }
        let reasoning = filled(&delta["reasoning_content"]).or(filled(&delta["reasoning"])).unwrap_or_default();
        let text = match &delta["content"] {
            Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
            content => filled(content).or(filled(&delta["refusal"])).unwrap_or_default().to_owned(),
        };
        Delta { text, reasoning: reasoning.into() }
    }

    fn feed_call(&mut self, piece: &Value) {
        let (index, id, name) = (piece["index"].as_u64(), filled(&piece["id"]), filled(&piece["function"]["name"]));
        let position = self.continued_call(index, id, name).unwrap_or_else(|| {
            self.calls.push((index, ToolCall::default()));
            self.calls.len() - 1
        });
        let call = &mut self.calls[position].1;
        if let Some(id) = id {
            call.id = id.into();
        }
        if let Some(name) = name {
            call.name = name.into();
        }
        match &piece["function"]["arguments"] {
            Value::String(text) => call.arguments.push_str(text),
            Value::Null => {}
            whole => call.arguments = whole.to_string(),
        }
    }

    fn continued_call(&self, index: Option<u64>, id: Option<&str>, name: Option<&str>) -> Option<usize> {
        if index.is_some() {
            let position = self.calls.iter().rposition(|(known, _)| *known == index)?;
            let known = &self.calls[position].1.id;
            return id.is_none_or(|id| known.is_empty() || known == id).then_some(position);
        }
        if let Some(id) = id {
            return self.calls.iter().position(|(_, call)| call.id == id);
        }
        let (_, last) = self.calls.last()?;
        let is_new =
            name.is_some_and(|name| name != last.name || serde_json::from_str::<Value>(&last.arguments).is_ok());
        (!is_new).then(|| self.calls.len() - 1)
    }

    /// `closed` is whether the server marked the end, by `[DONE]` or by sending the reply whole.
    pub(crate) fn finish(self, closed: bool) -> Result<Completion, Failure> {
        let cut_short = match self.finish_reason.as_deref() {
            None if !closed => return Err(Failure::cut_off()),
            Some("error" | "network_error" | "insufficient_system_resource") => return Err(Failure::cut_off()),
            Some("content_filter" | "sensitive") => return Err(Problem::ModelFiltered.into()),
            Some("length" | "model_context_window_exceeded") => true,
            _ => false,
        };
        // Calls that the length limit cut off are never run.
        let mut calls: Vec<ToolCall> = self.calls.into_iter().map(|(_, call)| call).filter(|_| !cut_short).collect();
        for position in 0..calls.len() {
            let id = &calls[position].id;
            if id.is_empty() || calls[..position].iter().any(|earlier| earlier.id == *id) {
                // Nine letters and digits is the one form that every server accepts.
                calls[position].id = std::iter::repeat_with(fastrand::alphanumeric).take(9).collect();
            }
        }
        Ok(Completion { calls, usage: self.usage, cut_short })
    }
}

fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assemble(pieces: Value) -> Vec<ToolCall> {
        let mut decoder = Decoder::default();
        for piece in pieces.as_array().unwrap() {
            decoder.feed(&json!({ "choices": [{ "delta": { "tool_calls": [piece] } }] }));
        }
        decoder.finish(true).unwrap().calls
    }

    #[track_caller]
    fn check(pieces: Value, expected: &[&str]) {
        let calls: Vec<String> =
            assemble(pieces).iter().map(|call| format!("{}{}", call.name, call.arguments)).collect();
        assert_eq!(calls, expected);
    }

    #[test]
    fn interleaved_pieces_are_joined_by_index_and_empty_names_overwrite_nothing() {
        check(
            json!([
                { "index": 0, "id": "a", "function": { "name": "one", "arguments": "{\"x\"" } },
                { "index": 1, "id": "b", "function": { "name": "two", "arguments": "{}" } },
                { "index": 0, "id": "", "function": { "name": "", "arguments": ":1}" } },
            ]),
            &["one{\"x\":1}", "two{}"],
        );
    }

    #[test]
    fn a_new_id_starts_a_call_even_at_the_same_index() {
        let call = |id| json!({ "index": 0, "id": id, "function": { "name": "one", "arguments": "{}" } });
        check(json!([call("a"), call("b")]), &["one{}", "one{}"]);
    }

    #[test]
    fn calls_with_no_index_or_id_are_told_apart_and_given_ids() {
        let pieces = json!([
            { "function": { "name": "one", "arguments": "{\"x\"" } },
            { "function": { "arguments": ":1}" } },
            { "function": { "name": "one", "arguments": { "x": 2 } } },
        ]);
        check(pieces.clone(), &["one{\"x\":1}", "one{\"x\":2}"]);
        let calls = assemble(pieces);
        assert!(calls[0].id.len() == 9 && calls[0].id != calls[1].id);
    }

    #[test]
    fn a_stream_with_neither_finish_reason_nor_done_was_cut() {
        assert_eq!(Decoder::default().finish(false).unwrap_err().problem, Problem::ModelCutOff);
    }
}
