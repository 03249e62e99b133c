//! The `schema` mode's language: each reply is JSON that the server holds to one call or an answer.

use std::sync::LazyLock;

use footnote_models::leaks::Settled;
use footnote_models::{Delta, Said, ToolCall, ToolSpec};
use footnote_protocol::Result;
use regex::Regex;
use serde_json::{Value, json};

const INSTRUCTIONS: &str = include_str!("../../prompts/schema.md");

/// A server turns the schema into a grammar and does not show it to the model, so the tools are put into words too.
pub fn instructions(tools: &[ToolSpec]) -> String {
    let lines = tools.iter().map(|tool| {
        let required = tool.schema["required"].as_array().map_or(&[][..], Vec::as_slice);
        let names = tool.schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, _)| format!("{name}{}", if required.contains(&json!(name)) { "" } else { "?" }));
        format!("- {}({}): {}", tool.name, names.collect::<Vec<_>>().join(", "), tool.description)
    });
    INSTRUCTIONS.trim().replace("{tools}", &lines.collect::<Vec<_>>().join("\n"))
}

pub fn of_reply(tools: &[ToolSpec]) -> Value {
    let answer = closed(json!({ "answer": { "type": "string" } }));
    let calls = tools.iter().map(|tool| of_call(&tool.name, tool.schema.clone()));
    if tools.is_empty() { answer } else { json!({ "anyOf": calls.chain([answer]).collect::<Value>() }) }
}

pub fn of_fixed_call(tool: &str, argument: &str, value: &str) -> Value {
    of_call(tool, closed(json!({ argument: { "type": "string", "enum": [value] } })))
}

fn of_call(tool: &str, mut arguments: Value) -> Value {
    arguments["additionalProperties"] = false.into();
    closed(json!({ "tool": { "type": "string", "enum": [tool] }, "arguments": arguments }))
}

fn closed(properties: Value) -> Value {
    let names: Vec<&String> = properties.as_object().into_iter().flatten().map(|(name, _)| name).collect();
    json!({ "type": "object", "properties": properties, "required": names, "additionalProperties": false })
}

/// Writes an earlier reply of any mode as this mode's JSON.
pub fn spelled(said: &Said) -> String {
    if said.calls.is_empty() {
        return format!("{{\"answer\": {}}}", json!(said.text));
    }
    let calls =
        said.calls.iter().map(|call| format!("{{\"tool\": \"{}\", \"arguments\": {}}}", call.name, call.arguments));
    calls.collect::<Vec<_>>().join("\n")
}

/// Returns the answer in a reply that is still arriving, or that the length limit cut off.
pub fn answer_so_far(reply: &str) -> String {
    // This matches only whole escapes, and never half of a surrogate pair.
    static ANSWER: LazyLock<Regex> = LazyLock::new(|| {
        let unit = r#"[^"\\]|\\[^u]|\\u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|\\u(?:[0-9a-cA-CeEfF][[:xdigit:]]|[dD][0-7])[[:xdigit:]]{2}"#;
        Regex::new(&format!(r#"^[^{{]{{0,12}}\{{\s*"answer"\s*:\s*"((?:{unit})*)"#)).expect("valid")
    });
    let quoted = ANSWER.captures(reply).map(|found| format!("\"{}\"", found[1].replace('\n', "\\n")));
    quoted.and_then(|quoted| serde_json::from_str(&quoted).ok()).unwrap_or_default()
}

/// Returns None if the reply is prose, which shows that the server enforces nothing.
pub fn settle(Delta { text, reasoning }: Delta) -> Option<Settled> {
    let body = text.trim().trim_start_matches("```json").trim_start();
    if !body.starts_with('{') {
        return None;
    }
    let reply: Value =
        serde_json::Deserializer::from_str(body).into_iter().next().and_then(Result::ok).unwrap_or_default();
    let call = reply["tool"].as_str().map(|name| ToolCall {
        id: String::new(),
        name: name.into(),
        arguments: reply["arguments"].to_string(),
    });
    let text = reply["answer"].as_str().map_or_else(|| answer_so_far(body), Into::into);
    let is_garbled = call.is_none() && text.trim().is_empty();
    Some(Settled { said: Delta { text, reasoning }, calls: call.into_iter().collect(), is_garbled })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_grows_with_its_json_and_never_shows_half_an_escape() {
        let (reply, answer) = (r#"{ "answer": "A \"mill\"\n\u6c34\ud83c\udf0a $\\pi$"}"#, "A \"mill\"\n水🌊 $\\pi$");
        let shown: Vec<String> = (0..=reply.len()).map(|end| answer_so_far(&reply[..end])).collect();
        assert!(shown.windows(2).all(|pair| pair[1].starts_with(&pair[0])), "{shown:?}");
        assert_eq!(shown.last().unwrap(), answer);
    }

    #[test]
    fn a_call_that_was_cut_off_is_not_run() {
        let settled = |text: &str| settle(Delta { text: text.into(), ..Delta::default() });
        assert_eq!(settled(r#"{"tool": "calculate", "arguments": {"expression": "1+2"}}"#).unwrap().calls.len(), 1);
        assert!(settled(r#"{"tool": "calculate", "arguments": {"expression": "1+2"#).unwrap().is_garbled);
        assert_eq!(settled("It is 3."), None);
    }
}
