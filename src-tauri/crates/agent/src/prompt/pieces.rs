//! The record as a conversation, in which every call has a result and every question an answer.

use footnote_models::{Message, Said, ToolCall, ToolResult};
use footnote_protocol::record::{Call, CallStatus, Entry, Item, Question};
use footnote_protocol::{Activity, AgentProblem, Language, ModelProblem, Problem};
use footnote_record::{parse_arguments, view};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// `sources` may be shortened. What is `before` and `after` it never is.
    Question {
        before: String,
        sources: String,
        after: String,
    },
    /// This is the app's own request within a turn.
    Request(String),
    Reply(Said),
    Result(ToolResult),
}

impl Piece {
    pub fn into_message(self) -> Message {
        match self {
            Self::Question { before, sources, after } => Message::User([before, sources, after].concat()),
            Self::Request(text) => Message::User(text),
            Self::Reply(said) => Message::Assistant(said),
            Self::Result(result) => Message::Tool(result),
        }
    }
}

pub fn of(branch: &[Item]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for turn in view::split(branch) {
        if !matches!(pieces.last(), None | Some(Piece::Reply(_))) {
            pieces.push(Piece::Reply(Said::text("(No answer was given.)")));
        }
        for item in turn {
            add(&mut pieces, &item.entry, turn);
        }
    }
    pieces
}

/// Questions and answers alone, with `passages` as the sources of the last question.
pub fn without_calls(pieces: Vec<Piece>, passages: &str) -> Vec<Piece> {
    let mut kept = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Question { after, .. } => {
                let after = after.trim_start_matches(QUESTION_LEAD).into();
                kept.push(Piece::Question { before: String::new(), sources: String::new(), after });
            }
            Piece::Reply(said) if said.calls.is_empty() => kept.push(Piece::Reply(Said::text(said.text))),
            _ => {}
        }
    }
    if let Some(Piece::Question { before, sources, after }) = kept.last_mut().filter(|_| !passages.is_empty()) {
        (*before, *sources, *after) = ("Passages:\n\n".into(), passages.into(), format!("{QUESTION_LEAD}{after}"));
    }
    kept
}

const QUESTION_LEAD: &str = "\n\nQuestion: ";

fn add(pieces: &mut Vec<Piece>, entry: &Entry, turn: &[Item]) {
    match entry {
        Entry::Question(question) => pieces.push(asking(question)),
        Entry::Repair { request } => pieces.push(Piece::Request(request.clone())),
        Entry::Reply(reply) if reply.calls.is_empty() && reply.text.trim().is_empty() => {}
        Entry::Reply(reply) => {
            pieces.push(Piece::Reply(Said {
                text: reply.text.clone(),
                calls: reply.calls.iter().map(replayed).collect(),
                reasoning: reply.reasoning.clone(),
                thought: reply.thought.clone(),
            }));
            pieces.extend(reply.calls.iter().map(|call| Piece::Result(result(call, turn))));
        }
        Entry::Note { activity: Activity::OutOfSteps { .. }, .. } => {
            advise(pieces, &Problem::from(AgentProblem::OutOfSteps))
        }
        Entry::Note {
            activity: Activity::AskingAgain { cause: cause @ Problem::Model(ModelProblem::GarbledCall) },
            ..
        } => advise(pieces, cause),
        Entry::Note { .. }
        | Entry::Outcome(_)
        | Entry::Shown
        | Entry::TableChanged { .. }
        | Entry::Check { .. }
        | Entry::LateCheck { .. }
        | Entry::Research(_)
        | Entry::Branch { .. }
        | Entry::End(_) => {}
    }
}

/// The advice is added to the last result, since some servers refuse a user message straight after one.
fn advise(pieces: &mut [Piece], problem: &Problem) {
    if let Some(Piece::Result(ToolResult { text, .. }) | Piece::Request(text) | Piece::Question { after: text, .. }) =
        pieces.last_mut()
    {
        *text += &format!("\n\n{}", Language::advise(problem));
    }
}

fn asking(Question { text, today, attached_text, .. }: &Question) -> Piece {
    let (lead, between) =
        if attached_text.is_empty() { ("", "") } else { ("From the attached files:\n\n", QUESTION_LEAD) };
    let before = format!("(Today is {today}.)\n\n{lead}");
    Piece::Question { before, sources: attached_text.clone(), after: format!("{between}{text}") }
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
fn result(call: &Call, turn: &[Item]) -> ToolResult {
    let recorded = turn.iter().find_map(|item| match &item.entry {
        Entry::Outcome(outcome) if outcome.call == call.id => {
            Some((outcome.text.clone(), outcome.status != CallStatus::Ok))
        }
        _ => None,
    });
    let (text, is_error) = recorded.unwrap_or_else(|| (Language::advise(&Problem::Stopped), true));
    ToolResult { call_id: call.wire_id.clone(), name: replayed(call).name, text, is_error }
}
