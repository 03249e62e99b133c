//! OpenAI's Chat Completions, and the many servers that imitate it.

use footnote_protocol::record::Usage;
use footnote_protocol::{ModelProblem, Problem};
use serde_json::{Value, json};

use super::{
    Codec, Decoded, Decoder, Encoded, Target, append, count, filled, function_tool, list, with_user_before_pictures,
};
use crate::bill::SoFar;
use crate::dialects::Replay;
use crate::{Delta, Failure, Message, Picture, Request, Said, ToolCall, ToolSpec};

pub(super) const CODEC: Codec = Codec {
    path: "chat/completions",
    list_path: "models",
    endings: &["/chat/completions"],
    encode,
    decoder: || Box::<Chunks>::default(),
};
/// What Gemini accepts on a call that another model made.
const NO_SIGNATURE: &str = "skip_thought_signature_validator";

fn encode(Target { name, dialect, .. }: &Target<'_>, request: &Request) -> Encoded {
    let replay = if request.tools.is_empty() { Replay::Never } else { dialect.replay };
    let mut messages = Vec::new();
    for message in &with_user_before_pictures(&request.messages) {
        match message {
            Message::System(text) => messages.push(json!({ "role": "system", "content": text })),
            Message::User(text) => messages.push(json!({ "role": "user", "content": text })),
            Message::Assistant(said) => messages.push(assistant(said, replay, dialect.reasons)),
            Message::Tool(result) => {
                messages.push(json!({ "role": "tool", "tool_call_id": result.call_id, "content": result.text }))
            }
            Message::Picture(picture) => messages.last_mut().into_iter().for_each(|user| add_picture(user, picture)),
        }
    }
    let mut body = json!({ "model": name, "messages": messages, "stream": true });
    if dialect.usage_on_request {
        body["stream_options"] = json!({ "include_usage": true });
    }
    if !request.tools.is_empty() {
        let listed = if dialect.takes_open_objects { function_tool } else { without_open_objects };
        body["tools"] = request.tools.iter().map(listed).collect();
        if request.must_answer && dialect.can_forbid_calls {
            body["tool_choice"] = "none".into();
        }
        if dialect.must_ask_for_parallel {
            body["parallel_tool_calls"] = true.into();
        }
    }
    if let Some(schema) = &request.schema {
        let exact = json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } });
        body["response_format"] = if dialect.takes_schema { exact } else { json!({ "type": "json_object" }) };
    }
    if let Some(tokens) = request.max_tokens {
        body[dialect.length_field] = tokens.into();
    }
    body.into()
}

/// Gemini refuses an object with no properties. So a tool with no arguments has no schema, and an argument that may be
/// any object is asked for as text.
fn without_open_objects(tool: &ToolSpec) -> Value {
    let is_open = |schema: &Value| schema["properties"].as_object().is_none_or(serde_json::Map::is_empty);
    if is_open(&tool.schema) {
        return json!({ "type": "function", "function": { "name": tool.name, "description": tool.description } });
    }
    let mut listed = function_tool(tool);
    let mut unseen = vec![&mut listed["function"]["parameters"]];
    while let Some(schema) = unseen.pop() {
        if schema["type"] == "object" && is_open(schema) {
            let description = format!("{} A JSON object, as text.", super::text(&schema["description"]));
            *schema = json!({ "type": "string", "description": description.trim() });
        }
        for (keyword, inner) in schema.as_object_mut().into_iter().flatten() {
            match (keyword.as_str(), inner) {
                ("properties", Value::Object(fields)) => unseen.extend(fields.values_mut()),
                ("items", item) => unseen.push(item),
                _ => {}
            }
        }
    }
    listed
}

/// A message stays a plain string until it has a picture, since servers for text alone refuse a list of parts.
fn add_picture(message: &mut Value, picture: &Picture) {
    let mut parts = match message["content"].take() {
        Value::Array(parts) => parts,
        text => vec![json!({ "type": "text", "text": text })],
    };
    parts.push(json!({ "type": "text", "text": picture.label }));
    parts.push(json!({ "type": "image_url", "image_url": { "url": picture.data_address() } }));
    message["content"] = parts.into();
}

fn assistant(said: &Said, replay: Replay, may_send_signed: bool) -> Value {
    let thought = said.thought.as_ref().filter(|_| may_send_signed).map_or(&Value::Null, |thought| &thought.data);
    let mut message = json!({ "role": "assistant", "content": said.text });
    let calls = said.calls.iter().enumerate().map(|(position, call)| {
        let mut wire = json!({ "id": call.id, "type": "function", "function": { "name": call.name, "arguments": call.arguments } });
        if thought["extras"][position].is_object() {
            wire["extra_content"] = thought["extras"][position].clone();
        } else if replay == Replay::Signatures && position == 0 {
            wire["extra_content"] = json!({ "google": { "thought_signature": NO_SIGNATURE } });
        }
        wire
    });
    let has_calls = !said.calls.is_empty();
    if has_calls {
        message["tool_calls"] = calls.collect();
    }
    match replay {
        Replay::Always => message["reasoning_content"] = said.reasoning.as_str().into(),
        // Kimi may take an empty one for a missing one.
        Replay::WithCalls if has_calls && said.reasoning.is_empty() => message["reasoning_content"] = " ".into(),
        Replay::WithCalls if has_calls => message["reasoning_content"] = said.reasoning.as_str().into(),
        Replay::AsItCame if has_calls && thought["came_as"] == "reasoning_content" => {
            message["reasoning_content"] = said.reasoning.as_str().into();
        }
        _ => {}
    }
    if !list(&thought["details"]).is_empty() {
        message["reasoning_details"] = thought["details"].clone();
    }
    if thought["came_as"] == "content" {
        let thinking = json!({ "type": "thinking", "thinking": [{ "type": "text", "text": said.reasoning }] });
        let words = (!said.text.is_empty()).then(|| json!({ "type": "text", "text": said.text }));
        message["content"] = [thinking].into_iter().chain(words).collect();
    }
    message
}

#[derive(Default)]
struct Chunks {
    /// Each with the `index` that the server gave it, if any.
    calls: Vec<(Option<u64>, ToolCall)>,
    /// Gemini's `extra_content` for each call.
    extras: Vec<Value>,
    /// OpenRouter's `reasoning_details`.
    details: Vec<Value>,
    /// The field that the reasoning was in.
    came_as: Option<&'static str>,
    usage: Usage,
    finish_reason: Option<String>,
}

impl Decoder for Chunks {
    fn feed(&mut self, chunk: &Value) -> Delta {
        let choice = &chunk["choices"][0];
        // Usage may come more than once, and is never to be added up.
        for usage in
            [&chunk["x_groq"]["usage"], &chunk["usage"], &choice["usage"]].into_iter().filter(|u| u.is_object())
        {
            let cached = [
                &usage["prompt_tokens_details"]["cached_tokens"],
                &usage["prompt_cache_hit_tokens"],
                &usage["cached_tokens"],
            ];
            let input_tokens = count(&usage["prompt_tokens"]);
            // Gemini counts its thinking only in the total.
            let beyond_input = count(&usage["total_tokens"]).saturating_sub(input_tokens);
            self.usage = Usage {
                input_tokens,
                output_tokens: count(&usage["completion_tokens"]).max(beyond_input),
                cached_tokens: cached.into_iter().map(count).max().unwrap_or_default(),
                cost_millionths: 0,
            };
        }
        if let Some(reason) = filled(&choice["finish_reason"]) {
            self.finish_reason = Some(reason.into());
        }
        // A server that ignores `stream` sends one whole message.
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        list(&delta["tool_calls"]).iter().for_each(|piece| self.feed_call(piece));
        list(&delta["reasoning_details"]).iter().for_each(|piece| self.feed_detail(piece));
        let joined = |parts: &Value| list(parts).iter().filter_map(|part| part["text"].as_str()).collect::<String>();
        let thinking: String = list(&delta["content"]).iter().map(|part| joined(&part["thinking"])).collect();
        let named =
            ["reasoning_content", "reasoning"].into_iter().find_map(|field| Some((field, filled(&delta[field])?)));
        let (came_as, reasoning) = named.unwrap_or(("content", &thinking));
        self.came_as = self.came_as.or((!reasoning.is_empty()).then_some(came_as));
        let text = filled(&delta["content"])
            .or(filled(&delta["refusal"]))
            .map_or_else(|| joined(&delta["content"]), Into::into);
        Delta { text, reasoning: reasoning.into() }
    }

    fn so_far(&self) -> SoFar {
        SoFar { usage: self.usage, argument_bytes: self.calls.iter().map(|(_, call)| call.arguments.len()).sum() }
    }

    fn finish(self: Box<Self>, closed: bool) -> Result<Decoded, Failure> {
        let cut_short = match self.finish_reason.as_deref() {
            None if !closed => return Err(Failure::cut_off()),
            Some("error" | "network_error" | "insufficient_system_resource") => return Err(Failure::cut_off()),
            Some("content_filter" | "sensitive") => return Err(Problem::from(ModelProblem::Filtered).into()),
            Some(reason) if reason.contains("MALFORMED_FUNCTION_CALL") => {
                return Err(Problem::from(ModelProblem::GarbledCall).into());
            }
            Some("length" | "model_length" | "model_context_window_exceeded") => true,
            _ => false,
        };
        let Self { calls, extras, details, came_as, usage, .. } = *self;
        let has_thought = came_as.is_some() || !details.is_empty() || extras.iter().any(Value::is_object);
        let thought = has_thought.then(|| json!({ "came_as": came_as, "details": details, "extras": extras }));
        Ok(Decoded { calls: calls.into_iter().map(|(_, call)| call).collect(), usage, cut_short, thought })
    }
}

impl Chunks {
    fn feed_call(&mut self, piece: &Value) {
        let (index, id, name) = (piece["index"].as_u64(), filled(&piece["id"]), filled(&piece["function"]["name"]));
        let has_arguments = !super::arguments(&piece["function"]["arguments"]).is_empty();
        let position = self.continued_call(index, id, name, has_arguments || index.is_none()).unwrap_or_else(|| {
            self.calls.push((index, ToolCall::default()));
            self.extras.push(Value::Null);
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
        if piece["extra_content"].is_object() {
            self.extras[position] = piece["extra_content"].clone();
        }
    }

    /// Text comes in pieces, with its signature in a later one. What is encrypted comes whole.
    fn feed_detail(&mut self, piece: &Value) {
        let is_continued = |last: &&mut Value| {
            piece["type"] != "reasoning.encrypted" && last["type"] == piece["type"] && last["index"] == piece["index"]
        };
        match self.details.last_mut().filter(is_continued) {
            Some(last) => ["text", "summary", "signature"].iter().for_each(|field| append(last, field, &piece[field])),
            None => self.details.push(piece.clone()),
        }
    }

    fn continued_call(
        &self,
        index: Option<u64>,
        id: Option<&str>,
        name: Option<&str>,
        has_arguments: bool,
    ) -> Option<usize> {
        if let (None, Some(id)) = (index, id) {
            return self.calls.iter().position(|(_, call)| call.id == id);
        }
        let position = self.calls.iter().rposition(|(known, _)| index.is_none() || *known == index)?;
        let known = &self.calls[position].1;
        let is_whole = || serde_json::from_str::<Value>(&known.arguments).is_ok();
        let is_new = match id {
            Some(id) => !known.id.is_empty() && known.id != id,
            // Some servers give every call the index 0, and some repeat the name with every piece.
            None => {
                name.is_some_and(|name| !known.name.is_empty() && (name != known.name || is_whole() && has_arguments))
            }
        };
        (!is_new).then_some(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assemble(pieces: Value) -> Vec<ToolCall> {
        let mut decoder = Box::<Chunks>::default();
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
    fn calls_with_no_index_or_id_are_told_apart() {
        let pieces = json!([
            { "function": { "name": "one", "arguments": "{\"x\"" } },
            { "function": { "arguments": ":1}" } },
            { "function": { "name": "one", "arguments": { "x": 2 } } },
        ]);
        check(pieces, &["one{\"x\":1}", "one{\"x\":2}"]);
        let at_zero = |arguments| json!({ "index": 0, "function": { "name": "one", "arguments": arguments } });
        check(json!([at_zero("{\"x\""), at_zero(":1}"), at_zero(""), at_zero("{}")]), &["one{\"x\":1}", "one{}"]);
    }

    #[test]
    fn a_stream_with_neither_finish_reason_nor_done_was_cut() {
        assert_eq!(Box::<Chunks>::default().finish(false).unwrap_err().problem, Problem::from(ModelProblem::CutOff));
    }
}
