use serde_json::{Value, json};

use super::{ANSWER, Heard, SUMS, UNVERIFIED, UNVERIFIED_KEY, Verdict, list, require, text};

pub(super) fn reply(heard: &Heard<'_>) -> Verdict<Vec<Value>> {
    let (body, input) = (heard.body, list(&heard.body["input"]));
    require(body["store"] == false && body["instructions"].is_string(), "the conversation would be stored")?;
    require(
        list(&body["tools"]).iter().all(|tool| tool["name"].is_string()),
        "Missing required parameter: 'tools[0].name'",
    )?;
    let is_verified = !heard.header("authorization").ends_with(UNVERIFIED_KEY);
    require(is_verified || body["reasoning"]["summary"].is_null(), UNVERIFIED)?;
    let ids =
        |kind: &str| input.iter().filter(|item| item["type"] == kind).map(|item| &item["call_id"]).collect::<Vec<_>>();
    require(ids("function_call") == ids("function_call_output"), "No tool output found for function call")?;
    for (position, item) in input.iter().enumerate() {
        let id = text(&item["id"]);
        if item["type"] == "reasoning" {
            require(item["encrypted_content"] == heard.secret(id), "Item not found: items are not persisted")?;
            let follows =
                input.get(position + 1).is_some_and(|next| text(&next["id"]).ends_with(&format!("{}_0", &id[2..])));
            require(follows, "Item of type 'reasoning' was provided without its required following item")?;
        } else if id.ends_with("_0") {
            require(
                input[position - 1]["type"] == "reasoning",
                "Item was provided without its required 'reasoning' item",
            )?;
        }
    }

    let (number, is_answer) = (input.len(), input.last().unwrap()["type"] == "function_call_output");
    let mut reasoning = json!({ "type": "reasoning", "id": format!("rs_{number}"), "summary": [] });
    if body["include"] == json!(["reasoning.encrypted_content"]) {
        reasoning["encrypted_content"] = heard.secret(&format!("rs_{number}")).into();
    }
    let done = |item: Value| json!({ "type": "response.output_item.done", "item": item });
    let mut events =
        vec![json!({ "type": "response.reasoning_summary_text.delta", "delta": "Two sums." }), done(reasoning)];
    if is_answer {
        let content = json!([{ "type": "output_text", "text": ANSWER, "annotations": [] }]);
        events.push(json!({ "type": "response.output_text.delta", "delta": ANSWER }));
        events.push(done(
            json!({ "type": "message", "id": format!("msg_{number}_0"), "role": "assistant", "content": content }),
        ));
    }
    events.extend(SUMS.iter().enumerate().filter(|_| !is_answer).map(|(index, arguments)| {
        let (id, call_id) = (format!("fc_{number}_{index}"), format!("call_r{number}_{index}"));
        done(json!({ "type": "function_call", "id": id, "call_id": call_id, "name": "calculate", "arguments": arguments }))
    }));
    let usage = json!({ "input_tokens": 100, "output_tokens": 10, "input_tokens_details": { "cached_tokens": 60 } });
    events.push(json!({ "type": "response.completed", "response": { "error": null, "usage": usage } }));
    Ok(events)
}
