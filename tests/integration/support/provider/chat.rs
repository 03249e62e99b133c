use serde_json::{Value, json};

use super::{ANSWER, Heard, SUMS, Verdict, list, require, text};
use crate::support::model::validate;

pub(super) fn reply(heard: &Heard<'_>) -> Verdict<Vec<Value>> {
    let (dialect, body, messages) = (heard.dialect, heard.body, list(&heard.body["messages"]));
    validate(body)?;
    require(
        dialect != "mistral" || body.get("stream_options").is_none(),
        "stream_options: Extra inputs are not permitted",
    )?;
    require(dialect != "glm" || body.get("tool_choice").is_none(), "tool_choice takes only auto")?;
    require(dialect != "openai" || body.get("max_tokens").is_none(), "Use 'max_completion_tokens' instead")?;
    require(
        dialect != "gemini" || !body["tools"].to_string().contains("additionalProperties"),
        "Unknown name in a schema",
    )?;
    require(
        dialect != "gemini" || !has_open_object(&body["tools"]),
        "parameters.properties: should be non-empty for OBJECT type",
    )?;
    for message in messages.iter().filter(|message| message["role"] == "assistant") {
        judge(heard, message)?;
    }
    let is_answer = messages.last().unwrap()["role"] == "tool";
    let mut deltas = reasoning(heard);
    deltas.extend(if is_answer { vec![json!({ "content": ANSWER })] } else { calls(heard) });
    let mut chunks: Vec<Value> = deltas.into_iter().map(|delta| json!({ "choices": [{ "delta": delta }] })).collect();
    let mut usage =
        json!({ "prompt_tokens": 100, "completion_tokens": 10, "prompt_tokens_details": { "cached_tokens": 60 } });
    if dialect == "gemini" {
        (usage["completion_tokens"], usage["total_tokens"]) = (3.into(), 110.into());
    }
    let finish = if is_answer || dialect == "gemini" { "stop" } else { "tool_calls" };
    chunks.push(match dialect {
        "kimi" => json!({ "choices": [{ "delta": {}, "finish_reason": finish, "usage": usage }] }),
        "groq" => json!({ "choices": [{ "delta": {}, "finish_reason": finish }], "usage": usage, "x_groq": { "usage": usage } }),
        _ => json!({ "choices": [{ "delta": {}, "finish_reason": finish }], "usage": usage }),
    });
    Ok(chunks)
}

fn has_open_object(value: &Value) -> bool {
    let is_open = value["type"] == "object" && value["properties"].as_object().is_none_or(|fields| fields.is_empty());
    is_open
        || list(value)
            .iter()
            .chain(value.as_object().into_iter().flat_map(|fields| fields.values()))
            .any(has_open_object)
}

fn judge(heard: &Heard<'_>, message: &Value) -> Verdict {
    let (calls, reasoning) = (list(&message["tool_calls"]), message.get("reasoning_content"));
    let is_own = calls.first().is_some_and(|call| text(&call["id"]).starts_with(&heard.dialect[..3]));
    let has_own_reasoning = reasoning.is_some_and(|reasoning| *reasoning == heard.secret("Two sums."));
    match heard.dialect {
        "deepseek" => {
            require(reasoning.is_some() && (!is_own || has_own_reasoning), "The reasoning_content must be passed back")
        }
        "kimi" => require(
            calls.is_empty() || reasoning.is_some_and(|reasoning| reasoning != "") && (!is_own || has_own_reasoning),
            "reasoning_content is missing in assistant tool call message",
        ),
        "glm" => require(!is_own || has_own_reasoning, "the loop lost its thread"),
        "groq" | "openai" => require(
            reasoning.is_none() && message.get("reasoning").is_none(),
            "property 'reasoning_content' is unsupported",
        ),
        "openrouter" => {
            let whole =
                json!([{ "type": "reasoning.text", "index": 0, "text": "Two sums.", "signature": heard.secret("") }]);
            require(!is_own || message["reasoning_details"] == whole, "Provider returned error")
        }
        "gemini" => {
            let expected = if is_own { heard.secret("") } else { "skip_thought_signature_validator".into() };
            let is_signed =
                calls.first().is_none_or(|call| call["extra_content"]["google"]["thought_signature"] == expected);
            require(is_signed, "Function call is missing a thought_signature")
        }
        "mistral" => {
            require(reasoning.is_none(), "reasoning_content: Extra inputs are not permitted")?;
            require(!is_own || message["content"][0]["type"] == "thinking", "the reply changed its shape")?;
            let is_short = |id: &str| id.len() == 9 && id.chars().all(|c| c.is_ascii_alphanumeric());
            require(
                calls.iter().all(|call| is_short(text(&call["id"]))),
                "Tool call id must be a-z, A-Z, 0-9, with a length of 9",
            )
        }
        _ => Ok(()),
    }
}

fn reasoning(heard: &Heard<'_>) -> Vec<Value> {
    let thought = heard.secret("Two sums.");
    let detail = |field: &str, piece: &str| json!([{ "type": "reasoning.text", "index": 0, field: piece }]);
    match heard.dialect {
        "openai" | "gemini" => Vec::new(),
        "groq" | "vllm" => vec![json!({ "reasoning": thought })],
        "lmstudio" => ["<thi", &format!("nk>{thought}</"), "think>"].map(|piece| json!({ "content": piece })).into(),
        "mistral" => {
            vec![json!({ "content": [{ "type": "thinking", "thinking": [{ "type": "text", "text": thought }] }] })]
        }
        "openrouter" => vec![
            json!({ "reasoning": "Two ", "reasoning_details": detail("text", "Two ") }),
            json!({ "reasoning": "sums.", "reasoning_details": detail("text", "sums.") }),
            json!({ "reasoning_details": detail("signature", &heard.secret("")) }),
        ],
        _ => vec![json!({ "reasoning_content": thought })],
    }
}

fn calls(heard: &Heard<'_>) -> Vec<Value> {
    let (dialect, length) = (heard.dialect, list(&heard.body["messages"]).len());
    let pieces = SUMS.iter().enumerate().flat_map(|(index, arguments)| {
        let id = match dialect {
            "mistral" => format!("mis{length:05}{index}"),
            "kimi" => format!("kimi.functions.calculate:{length}{index}"),
            // OpenRouter's would begin as OpenAI's do.
            "openai" => format!("call_{length}_{index}"),
            _ => format!("{dialect}_{length}_{index}"),
        };
        let function = |arguments: &str| json!({ "name": "calculate", "arguments": arguments });
        match dialect {
            "gemini" if index == 0 => vec![
                json!({ "id": id, "function": function(arguments) }),
                json!({ "extra_content": { "google": { "thought_signature": heard.secret("") } } }),
            ],
            "gemini" => vec![json!({ "id": "", "function": function(arguments) })],
            "mistral" | "groq" => vec![json!({ "index": index, "id": id, "function": function(arguments) })],
            _ => vec![
                json!({ "index": index, "id": id, "function": function(&arguments[..5]) }),
                json!({ "index": index, "id": "", "function": { "name": "", "arguments": &arguments[5..] } }),
            ],
        }
    });
    pieces.map(|piece| json!({ "tool_calls": [piece] })).collect()
}
