//! Reasoning and calls that a server left in the reply's text, where they would pass for the answer.

mod calls;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;

use crate::{Delta, Message, ToolCall, ToolSpec};

const OPENERS: [&str; 4] = ["<think>", "[THINK]", "<thought>", "<|channel|>analysis<|message|>"];
const CLOSERS: [&str; 4] = ["</think>", "[/THINK]", "</thought>", "<|end|><|start|>assistant"];
const FINAL_CHANNEL: &str = "<|channel|>final<|message|>";
/// No marker is longer, in bytes.
const MARKER_BYTES: usize = 40;

/// What a finished reply comes to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settled {
    pub said: Delta,
    pub calls: Vec<ToolCall>,
    /// It ends in a call that cannot be read or is not on offer. That is not in `said`.
    pub is_garbled: bool,
}

/// What may be shown of a reply that is still arriving. Whatever could turn out to be a marker or a call is held back.
pub fn so_far(raw: &Delta) -> Delta {
    let Delta { text, reasoning } = separate(raw, false);
    let end = if could_be_bare_call(&text) { 0 } else { markup_start(&text).unwrap_or(unfinished_marker(&text)) };
    Delta { text: text[..end].into(), reasoning }
}

/// Calls are recovered only from markup that ends the reply, names an offered tool, and is not copied from what the
/// model was given.
pub fn settle(raw: &Delta, tools: &[ToolSpec], given: &[Message]) -> Settled {
    let mut said = apart(raw);
    let is_offered = |calls: &[ToolCall]| calls.iter().all(|call| tools.iter().any(|tool| tool.name == call.name));
    let bare = calls::bare(&said.text).filter(|calls| is_offered(calls) && !is_copied(&said.text, given));
    if let Some(calls) = bare {
        said.text.clear();
        return Settled { said, calls, is_garbled: false };
    }
    // Some models make the call before they have closed their reasoning.
    let is_in_reasoning = said.text.trim().is_empty();
    let holder = if is_in_reasoning { &mut said.reasoning } else { &mut said.text };
    let markup = markup_start(holder)
        .filter(|&start| calls::ends_the_text(&holder[start..]) && !is_copied(&holder[start..], given));
    let Some(start) = markup else { return Settled { said, ..Settled::default() } };
    let calls = calls::marked(&holder.split_off(start)).filter(|calls| is_offered(calls));
    Settled { said, is_garbled: calls.is_none(), calls: calls.unwrap_or_default() }
}

/// With the reasoning moved out of the text.
pub fn apart(raw: &Delta) -> Delta {
    separate(raw, true)
}

fn separate(raw: &Delta, is_whole: bool) -> Delta {
    let opened = OPENERS.iter().find_map(|opener| raw.text.trim_start().strip_prefix(opener));
    let rest = opened.unwrap_or(&raw.text);
    // A template may have written the opening tag itself. In an answer about such tags, they come as a pair or as code.
    let is_closing =
        |at: usize| opened.is_some() || !is_quoted(rest, at) && !OPENERS.iter().any(|tag| rest[..at].contains(tag));
    let closed = CLOSERS.iter().filter_map(|tag| Some((rest.find(tag).filter(|&at| is_closing(at))?, tag.len()))).min();
    let (thought, text) = match (closed, opened) {
        (Some((at, length)), _) => (&rest[..at], rest[at + length..].trim_start()),
        (None, Some(_)) => (if is_whole { rest } else { &rest[..unfinished_marker(rest)] }, ""),
        (None, None) => ("", rest),
    };
    Delta { text: text.trim_start_matches(FINAL_CHANNEL).into(), reasoning: format!("{}{thought}", raw.reasoning) }
}

fn markup_start(text: &str) -> Option<usize> {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| {
        // After a tag that prose might mention, something call-like must follow.
        let general = r"(?:<tool_call>|\[TOOL_CALLS\]|\[TOOL_REQUEST\])\s*[A-Za-z0-9_.-]*(?:[{<\[(\n]|$)";
        let particular = r#"<function(?:=| name=")|<[｜‖|]+DSML|<｜tool▁call|<\|tool_call|<\|channel\|>commentary"#;
        Regex::new(&format!("{general}|{particular}")).expect("valid")
    });
    // A reply that is full of quoted markers is about them.
    MARKER.find_iter(text).take(32).map(|found| found.start()).find(|&start| !is_quoted(text, start))
}

/// In a code span, a fence or a quoted line.
fn is_quoted(text: &str, at: usize) -> bool {
    let line = text[..at].rsplit('\n').next().unwrap_or_default();
    text[..at].matches("```").count() % 2 == 1
        || line.replace("```", "").matches('`').count() % 2 == 1
        || line.starts_with('>')
}

/// Where a tail begins that may yet become a marker, or the text's end.
fn unfinished_marker(text: &str) -> usize {
    let from = text.ceil_char_boundary(text.len().saturating_sub(MARKER_BYTES));
    let may_grow = |tail: &str| {
        let is_open_tag = tail.starts_with('<') && !tail.contains(['>', '\n']) && !tail[1..].starts_with([' ', '=']);
        let is_open_word =
            tail.strip_prefix('[').is_some_and(|word| word.chars().all(|c| matches!(c, 'A'..='Z' | '_' | '/')));
        is_open_tag
            || is_open_word
            || OPENERS
                .iter()
                .chain(&CLOSERS)
                .chain([&FINAL_CHANNEL, &"<|channel|>commentary"])
                .any(|tag| tag.starts_with(tail))
    };
    let mut starts = text[from..].match_indices(['<', '[']).map(|(at, _)| from + at);
    starts.find(|&at| may_grow(&text[at..])).unwrap_or(text.len())
}

fn could_be_bare_call(text: &str) -> bool {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"^\s*(?:`{1,3}[a-z]*\s*$|(?:```[a-z]*\s*)?\[?\s*\{\s*(?:"[a-z]*$|$|"(?:name|type)")|\[[a-z_]+(?:\(|$))"#,
        )
        .expect("valid")
    });
    OPENING.is_match(text)
}

fn is_copied(markup: &str, given: &[Message]) -> bool {
    let squeezed = |text: &str| text.replace("\n>", "").split_whitespace().collect::<String>();
    let markup = squeezed(markup.trim().trim_start_matches("```json").trim_matches('`'));
    given.iter().any(|message| match message {
        Message::User(text) => squeezed(text).contains(&markup),
        Message::Tool(result) => squeezed(&result.text).contains(&markup),
        Message::Picture(_) | Message::System(_) | Message::Assistant(_) => false,
    })
}
