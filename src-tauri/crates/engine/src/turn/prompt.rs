//! Builds the model's messages from the record. The same record gives the same messages, so caches hit.

use footnote_models::{Message, ToolCall};
use footnote_protocol::record::{Call, Entry, Item, Question};
use footnote_protocol::{Activity, Language, Problem};

use crate::registry::parse_arguments;
use crate::view;

const SYSTEM: &str = include_str!("../../prompts/system.md");

pub fn messages(branch: &[Item]) -> Vec<Message> {
    let mut messages = vec![Message::System(SYSTEM.trim().into())];
    for turn in view::split(branch) {
        // Many chat templates insist that user and assistant take turns.
        if matches!(messages.last(), Some(Message::User(_) | Message::Tool { .. })) {
            messages.push(Message::Assistant { text: "(No answer was given.)".into(), calls: Vec::new() });
        }
        for item in turn {
            add(&mut messages, &item.entry, turn);
        }
    }
    messages
}

fn add(messages: &mut Vec<Message>, entry: &Entry, turn: &[Item]) {
    match entry {
        Entry::Question(question) => messages.push(Message::User(asking(question))),
        Entry::Repair { request } => messages.push(Message::User(request.clone())),
        Entry::Reply(reply) if reply.calls.is_empty() && reply.text.trim().is_empty() => {}
        Entry::Reply(reply) => {
            messages.push(Message::Assistant {
                text: reply.text.clone(),
                calls: reply.calls.iter().map(replayed).collect(),
            });
            messages.extend(
                reply
                    .calls
                    .iter()
                    .map(|call| Message::Tool { call_id: call.wire_id.clone(), text: result(call, turn) }),
            );
        }
        // Added to the last result, since some servers refuse a user message straight after one.
        Entry::Note { activity: Activity::OutOfSteps { .. }, .. } => {
            if let Some(Message::Tool { text, .. } | Message::User(text)) = messages.last_mut() {
                *text += &format!("\n\n{}", Language::advise(&Problem::OutOfSteps));
            }
        }
        Entry::Note { .. } | Entry::Outcome(_) | Entry::Check { .. } | Entry::LateCheck { .. } | Entry::End(_) => {}
    }
}

fn asking(Question { text, today, attached_text, .. }: &Question) -> String {
    if attached_text.is_empty() {
        return format!("(Today is {today}.)\n\n{text}");
    }
    format!("(Today is {today}.)\n\nFrom the attached files:\n\n{attached_text}\n\nQuestion: {text}")
}

/// Servers parse the history, so invalid arguments or names would fail every later request of the session.
fn replayed(call: &Call) -> ToolCall {
    let name: String =
        call.tool.chars().filter(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-')).take(64).collect();
    ToolCall {
        id: call.wire_id.clone(),
        name: if name.is_empty() { "unnamed".into() } else { name },
        arguments: serde_json::Value::from(parse_arguments(&call.arguments).unwrap_or_default()).to_string(),
    }
}

/// Every call needs a result, even one that a crash left without.
fn result(call: &Call, turn: &[Item]) -> String {
    let recorded = turn.iter().find_map(|item| match &item.entry {
        Entry::Outcome(outcome) if outcome.call == call.id => Some(outcome.text.clone()),
        _ => None,
    });
    recorded.unwrap_or_else(|| Language::advise(&Problem::Stopped))
}
