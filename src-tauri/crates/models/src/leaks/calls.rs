//! Reads a call in the markup of each family of models. Values stay as they were written: the registry mends what the
//! tool's schema makes clear.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Deserializer, Map, Value};

use crate::ToolCall;

const GEMMA_QUOTE: &str = "<|\"|>";

fn pattern(alternatives: &[&str]) -> Regex {
    Regex::new(&alternatives.join("|").replace("NAME", "([A-Za-z0-9_-]+)")).expect("valid")
}

/// Where each call begins. One with no name here has it in its JSON.
static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?:<tool_call>\s*)?<function=NAME>",
        r#"(?:<tool_call>\s*)?(?:<function|invoke) name="NAME"\s*>"#,
        r"\[TOOL_CALLS\]NAME(?:\[ARGS\])?",
        r"functions\.NAME:[0-9]+\s*<\|tool_call_argument_begin\|>",
        r"to=functions\.NAME[^{]{0,60}<\|message\|>",
        r"<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?NAME(?:<｜tool▁sep｜>|\s*```json)",
        r"<\|tool_call>call:NAME",
        r"<tool_call>\s*NAME",
        r"<tool_call>|\[TOOL_CALLS\]|\[TOOL_REQUEST\]",
    ])
});
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&[
        r"(?s)<parameter=NAME>(.*?)</parameter>",
        r#"(?s)param(?:eter)? name="NAME"[^>]*>(.*?)</[^<>]*param(?:eter)?>"#,
        r"(?s)<arg_key>NAME</arg_key>\s*<arg_value>(.*?)</arg_value>",
    ])
});
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(&[r"<[^<>]*>", r"\[END_TOOL_REQUEST\]", r"```", r"<[^<>]*$"]));

/// Whether no prose follows the markup. What has no end at all was cut off, and counts as ending the text.
pub(super) fn ends_the_text(markup: &str) -> bool {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&[
            r"</[^<>]*(?:tool_call|function|invoke|calls)>",
            r"<[^<>]*(?:end[｜|]|call\|)>",
            r"\[END_TOOL_REQUEST\]",
        ])
    });
    let end = END.find_iter(markup).last().map(|found| found.end()).or(markup.rfind('}').map(|at| at + 1));
    end.is_none_or(|end| {
        HEAD.is_match(&markup[end..]) || !TAG.replace_all(&markup[end..], "").contains(char::is_alphanumeric)
    })
}

/// None unless every call in `markup` can be read.
pub(super) fn marked(markup: &str) -> Option<Vec<ToolCall>> {
    let heads: Vec<Captures<'_>> = HEAD.captures_iter(markup).collect();
    let ends = heads.iter().skip(1).map(|head| head.get_match().start()).chain([markup.len()]);
    let mut calls = Vec::new();
    for (head, end) in heads.iter().zip(ends) {
        let body = markup[head.get_match().end()..end].trim_start();
        match groups(head).next() {
            Some(name) => calls.push(call(name, &arguments(body)?)),
            None => calls.extend(described(&leading_json(body)?)?),
        }
    }
    (!calls.is_empty()).then_some(calls)
}

/// A reply that is nothing but JSON, perhaps fenced, or `[name(key="value")]`.
pub(super) fn bare(text: &str) -> Option<Vec<ToolCall>> {
    static PYTHON: LazyLock<Regex> = LazyLock::new(|| pattern(&[r"(?s)^\[NAME\((.*)\)\]$"]));
    let text = text.trim();
    let text = text
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```")?.split_once('\n'))
        .map_or(text, |(_, inner)| inner);
    match PYTHON.captures(text) {
        Some(found) => {
            Some(vec![call(&found[1], &serde_json::from_str(&quote_keys(&format!("{{{}}}", &found[2]))).ok()?)])
        }
        None => described(&serde_json::from_str(text).ok()?),
    }
}

fn arguments(body: &str) -> Option<Value> {
    if body.starts_with('{') {
        let strings = body.split(GEMMA_QUOTE).enumerate();
        let requoted = strings.map(|(n, piece)| if n % 2 == 1 { Value::from(piece).to_string() } else { piece.into() });
        return leading_json(body).or_else(|| leading_json(&quote_keys(&requoted.collect::<String>())));
    }
    let pairs = PARAMETER.captures_iter(body).filter_map(|found| {
        let mut parts = groups(&found);
        Some((parts.next()?.to_owned(), parts.next()?.trim_matches('\n').into()))
    });
    let pairs: Map<String, Value> = pairs.collect();
    // A parameter that never closes is not left out silently, and neither is an unclosed call.
    let rest = PARAMETER.replace_all(body, ">");
    (rest.contains("</") && TAG.replace_all(&rest, "").trim_matches(['>', ' ', '\n']).is_empty()).then(|| pairs.into())
}

/// Makes `{key: "value"}` and `{key="value"}` JSON, leaving strings alone.
fn quote_keys(text: &str) -> String {
    static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(&[r#""(?:[^"\\]|\\.)*""#, r"NAME\s*[:=]"]));
    KEY.replace_all(text, |found: &Captures<'_>| {
        found.get(1).map_or(found[0].into(), |key| format!("\"{}\":", key.as_str()))
    })
    .into()
}

fn described(value: &Value) -> Option<Vec<ToolCall>> {
    let one = |value: &Value| {
        let value = value.get("function").filter(|function| function.is_object()).unwrap_or(value);
        Some(call(value["name"].as_str()?, value.get("arguments").or(value.get("parameters"))?))
    };
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    all.iter().map(one).collect::<Option<Vec<_>>>().filter(|calls| !calls.is_empty())
}

fn leading_json(text: &str) -> Option<Value> {
    Deserializer::from_str(text).into_iter().next()?.ok()
}

fn groups<'a>(found: &Captures<'a>) -> impl Iterator<Item = &'a str> {
    found.iter().skip(1).flatten().map(|group| group.as_str())
}

fn call(name: &str, arguments: &Value) -> ToolCall {
    ToolCall { id: String::new(), name: name.into(), arguments: arguments.to_string() }
}
