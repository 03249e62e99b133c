use serde_json::{Value, json};

use super::{ANSWER, Heard, SUMS, Verdict, list, require};

const TRAINED_CONTEXT: u64 = 12_000;

pub(super) fn shown() -> Value {
    json!({ "capabilities": ["completion", "tools", "thinking"], "model_info": { "qwen35.context_length": TRAINED_CONTEXT } })
}

pub(super) fn reply(heard: &Heard<'_>) -> Verdict<Vec<Value>> {
    let (body, messages) = (heard.body, list(&heard.body["messages"]));
    // The real one would say nothing, and drop the question.
    require(
        body["options"]["num_ctx"] == TRAINED_CONTEXT && body["truncate"] == false,
        "the context is left to chance",
    )?;
    let calls: Vec<_> =
        messages.iter().flat_map(|message| list(&message["tool_calls"])).map(|call| &call["function"]).collect();
    require(calls.iter().all(|call| call["arguments"].is_object()), "cannot unmarshal string into arguments")?;
    let results = messages.iter().filter(|message| message["role"] == "tool").map(|result| &result["tool_name"]);
    require(results.eq(calls.iter().map(|call| &call["name"])), "a result names no tool")?;

    let call = |arguments: &str| json!({ "function": { "name": "calculate", "arguments": arguments.parse::<Value>().unwrap() } });
    let is_answer = messages.last().unwrap()["role"] == "tool";
    let said =
        if is_answer { json!({ "content": ANSWER }) } else { json!({ "content": "", "tool_calls": SUMS.map(call) }) };
    Ok(vec![
        json!({ "message": { "content": "", "thinking": heard.secret("Two sums.") }, "done": false }),
        json!({ "message": said, "done": false }),
        json!({ "message": { "content": "" }, "done": true, "done_reason": "stop", "prompt_eval_count": 100, "eval_count": 10 }),
    ])
}
