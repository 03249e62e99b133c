//! The record as a conversation, in which every call has a result and every question an answer.

use std::collections::BTreeSet;

use footnote_models::{Said, ToolCall, ToolResult};
use footnote_protocol::record::{Call, CallStatus, Effort, Entry, Item, Outcome, Question};
use footnote_protocol::{Activity, AgentProblem, Excerpt, Language, ModelProblem, Problem, SourceId};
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
    /// It follows the question or the results that brought this source in.
    Picture(SourceId),
}

pub fn of(branch: &[Item], is_picture: impl Fn(SourceId) -> bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for turn in view::split(branch) {
        if !matches!(pieces.last(), None | Some(Piece::Reply(_))) {
            pieces.push(Piece::Reply(Said::text("(No answer was given.)")));
        }
        for item in turn {
            add(&mut pieces, &item.entry, turn);
            pieces.extend(sources_of(&item.entry, turn).into_iter().filter(|id| is_picture(*id)).map(Piece::Picture));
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
            Piece::Picture(_) if !matches!(kept.last(), Some(Piece::Reply(_))) => kept.push(piece),
            _ => {}
        }
    }
    if let Some(Piece::Question { before, sources, after }) = last_words(&mut kept).filter(|_| !passages.is_empty()) {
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
            advise(pieces, &Language::advise(&AgentProblem::OutOfSteps.into()))
        }
        Entry::Note {
            activity: Activity::AskingAgain { cause: cause @ Problem::Model(ModelProblem::GarbledCall) },
            ..
        } => advise(pieces, &Language::advise(cause)),
        Entry::Note { .. }
        | Entry::Outcome(_)
        | Entry::Shown
        | Entry::TableChanged { .. }
        | Entry::Check { .. }
        | Entry::LateCheck { .. }
        | Entry::Research(_)
        | Entry::Grid(_)
        | Entry::Branch { .. }
        | Entry::End(_) => {}
    }
}

/// The advice is added to the last result, since some servers refuse a user message straight after one.
fn advise(pieces: &mut [Piece], advice: &str) {
    if let Some(Piece::Result(ToolResult { text, .. }) | Piece::Request(text) | Piece::Question { after: text, .. }) =
        last_words(pieces)
    {
        *text += &format!("\n\n{advice}");
    }
}

fn last_words(pieces: &mut [Piece]) -> Option<&mut Piece> {
    pieces.iter_mut().rfind(|piece| !matches!(piece, Piece::Picture(_)))
}

/// Leaves the pictures out, and says so where they were, so that the model does not make up what they show.
pub fn without_pictures(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut kept = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Picture(source) => {
                advise(&mut kept, &format!("(You cannot see picture [{source}]. Say so if its text is not enough.)"))
            }
            other => kept.push(other),
        }
    }
    kept
}

/// Returns the sources that came with a question, or with the results of a reply's calls.
fn sources_of(entry: &Entry, turn: &[Item]) -> BTreeSet<SourceId> {
    let excerpts: Vec<&Excerpt> = match entry {
        Entry::Question(question) => question.attachments.iter().collect(),
        Entry::Reply(reply) => {
            reply.calls.iter().filter_map(|call| outcome_of(call, turn)).flat_map(|outcome| &outcome.excerpts).collect()
        }
        _ => Vec::new(),
    };
    excerpts.into_iter().map(|excerpt| excerpt.source).collect()
}

fn outcome_of<'a>(call: &Call, turn: &'a [Item]) -> Option<&'a Outcome> {
    turn.iter().find_map(|item| match &item.entry {
        Entry::Outcome(outcome) if outcome.call == call.id => Some(outcome),
        _ => None,
    })
}

fn asking(Question { text, today, attached_text, effort, .. }: &Question) -> Piece {
    let (lead, between) =
        if attached_text.is_empty() { ("", "") } else { ("From the attached files:\n\n", QUESTION_LEAD) };
    let wish = match effort {
        Effort::Quick => " The user wants a quick, short answer, so use few calls.",
        Effort::Standard => "",
        Effort::Thorough => " The user wants a thorough answer, so open the main sources and compare several.",
    };
    let before = format!("(Today is {today}.{wish})\n\n{lead}");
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
    let recorded = outcome_of(call, turn).map(|outcome| (outcome.text.clone(), outcome.status != CallStatus::Ok));
    let (text, is_error) = recorded.unwrap_or_else(|| (Language::advise(&Problem::Stopped), true));
    ToolResult { call_id: call.wire_id.clone(), name: replayed(call).name, text, is_error }
}
