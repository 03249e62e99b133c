use std::collections::HashSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{ANSWER, Heard, SUMS, Verdict, list, require, text};

pub(super) fn reply(heard: &Heard<'_>) -> Verdict<Vec<Value>> {
    let (body, messages) = (heard.body, list(&heard.body["messages"]));
    require(
        heard.header("anthropic-version") == "2023-06-01" && body["max_tokens"].is_u64(),
        "a required field is missing",
    )?;
    require(list(&body["tools"]).iter().all(|tool| tool["input_schema"]["type"] == "object"), "tools: input_schema")?;
    require(
        body["thinking"]["type"] == "adaptive" && messages.len() % 2 == 1,
        "a history may not end with the assistant",
    )?;
    let signature = |position: usize| {
        let preceding = json!([body["system"], body["tools"], messages[..position]]);
        heard.secret(&hex::encode(Sha256::digest(preceding.to_string())))
    };
    let (mut ids, mut unanswered) = (HashSet::new(), Vec::new());
    for (position, message) in messages.iter().enumerate() {
        require(message["role"] == ["user", "assistant"][position % 2], "roles must alternate")?;
        let blocks = list(&message["content"]);
        let results: Vec<_> = blocks
            .iter()
            .take_while(|block| block["type"] == "tool_result")
            .map(|block| &block["tool_use_id"])
            .collect();
        require(
            results == std::mem::take(&mut unanswered),
            "each tool_use needs its tool_result, first in the next message",
        )?;
        for block in blocks {
            match text(&block["type"]) {
                "text" => require(!text(&block["text"]).trim().is_empty(), "text content blocks must be non-empty")?,
                "thinking" => require(block["signature"] == signature(position), "bound to a different conversation")?,
                "tool_use" => {
                    let id = text(&block["id"]);
                    let is_plain = id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
                    require(is_plain && ids.insert(id) && block["input"].is_object(), "tool_use: a bad id or input")?;
                    unanswered.push(&block["id"]);
                }
                _ => {}
            }
        }
    }

    let thinking = vec![json!({ "thinking": "Two sums." }), json!({ "signature": signature(messages.len()) })];
    let mut blocks = vec![(json!({ "type": "thinking", "thinking": "" }), thinking)];
    let is_answer = messages.last().unwrap()["content"][0]["type"] == "tool_result";
    blocks.push((
        json!({ "type": "text", "text": "" }),
        is_answer.then(|| json!({ "text": ANSWER })).into_iter().collect(),
    ));
    blocks.extend(SUMS.iter().enumerate().filter(|_| !is_answer).map(|(index, arguments)| {
        let opening = json!({ "type": "tool_use", "id": format!("toolu_{}_{index}", messages.len()), "name": "calculate", "input": {} });
        (opening, [&arguments[..5], &arguments[5..]].map(|piece| json!({ "partial_json": piece })).into())
    }));
    let cached = if body["cache_control"]["type"] == "ephemeral" { 60 } else { 0 };
    let usage = json!({ "input_tokens": 100 - cached, "cache_read_input_tokens": cached, "output_tokens": 1 });
    let mut events = vec![json!({ "type": "message_start", "message": { "usage": usage } }), json!({ "type": "ping" })];
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        events.push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
        events.extend(
            deltas.into_iter().map(|delta| json!({ "type": "content_block_delta", "index": index, "delta": delta })),
        );
        events.push(json!({ "type": "content_block_stop", "index": index }));
    }
    let stop = json!({ "stop_reason": if is_answer { "end_turn" } else { "tool_use" } });
    events.extend([
        json!({ "type": "message_delta", "delta": stop, "usage": { "output_tokens": 10 } }),
        json!({ "type": "message_stop" }),
    ]);
    Ok(events)
}
