//! Puts the system prompt, the tools and the conversation together.

use footnote_models::{Message, Request, Said, ToolSpec, tokens};
use footnote_protocol::record::{Item, Mode};
use footnote_protocol::{ModelProblem, Result, SourceId};

use super::budget;
use super::pictures::Pictures;
use super::pieces::{self, Piece};
use super::schema;
use crate::writer::Writer;

const SYSTEM: &str = include_str!("../../prompts/system.md");
const BRIEF: &str = include_str!("../../prompts/brief.md");
const STANDING: &str = include_str!("../../prompts/standing.md");
const PIPELINE: &str = include_str!("../../prompts/pipeline.md");
/// A weak model may repeat itself until its context is full.
const WEAK_REPLY_TOKENS: usize = 2048;
const TINY_REPLY_TOKENS: usize = 256;

/// This is what the model is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand<'a> {
    CallsOrAnswer,
    /// In `schema` mode, the model may only make this call.
    Call(&'a FixedCall),
    Answer,
    /// Some models and servers ignore or reject a ban on calls, so this lists no tools at all.
    AnswerWithoutTools,
    AnswerFrom {
        passages: &'a str,
    },
}

/// A call that the question itself spells out. A weak model would mistype it, or guess its result.
#[derive(PartialEq)]
pub struct FixedCall {
    pub tool: &'static str,
    pub argument: &'static str,
    pub value: String,
}

pub struct Prompt {
    pub request: Request,
    /// The model may name these tools, even where the request does not list them.
    pub tools: Vec<ToolSpec>,
    /// This is an estimate.
    pub tokens: usize,
    pub is_trimmed: bool,
    /// These are the sources that the request carries as pictures.
    pub pictures: Vec<SourceId>,
    /// The conversation has pictures, and this model is sent none.
    pub lacks_pictures: bool,
}

pub fn build_prompt(
    branch: &[Item],
    pictures: &Pictures<'_>,
    writer: &Writer,
    tools: Vec<ToolSpec>,
    demand: Demand<'_>,
) -> Result<Prompt> {
    let mut request = Request { must_answer: demand == Demand::Answer, ..Request::default() };
    let mut pieces = pieces::of(branch, |source| pictures.has(source));
    let mut system = if writer.is_small() { BRIEF } else { SYSTEM }.trim().to_owned();
    match (demand, writer.mode) {
        (Demand::AnswerFrom { passages }, _) => {
            (system, pieces) = (PIPELINE.trim().into(), pieces::without_calls(pieces, passages));
        }
        (Demand::AnswerWithoutTools, _) => {}
        (_, Mode::Native) => request.tools.clone_from(&tools),
        _ => {
            system = format!("{system}\n\n{}", schema::instructions(&tools));
            request.schema = Some(match demand {
                Demand::Call(call) => schema::of_fixed_call(call.tool, call.argument, &call.value),
                Demand::Answer => schema::of_reply(&[]),
                _ => schema::of_reply(&tools),
            });
        }
    }
    if !writer.instructions.is_empty() {
        system = format!("{system}\n\n{}\n{}", STANDING.trim(), writer.instructions);
    }
    if writer.mode != Mode::Native {
        let longest = if writer.is_tiny() { TINY_REPLY_TOKENS } else { WEAK_REPLY_TOKENS };
        request.max_tokens = Some(longest.min(writer.model.window() - writer.room).max(64));
    }
    let lacks_pictures = !writer.sees && pieces.iter().any(|piece| matches!(piece, Piece::Picture(_)));
    if lacks_pictures {
        pieces = pieces::without_pictures(pieces);
    }
    let fixed = tokens(&system) + tokens(&serde_json::json!(request.tools).to_string());
    let fitted = budget::fit(pieces, writer.room.saturating_sub(fixed));
    let fitted = fitted.ok_or(ModelProblem::ContextTooSmall { tokens: writer.model.window() })?;
    request.messages.push(Message::System(system));
    let (mut carried, mut waiting) = (Vec::new(), Vec::new());
    for piece in fitted.pieces {
        let message = match piece {
            Piece::Question { before, sources, after } => Message::User([before, sources, after].concat()),
            Piece::Request(text) => Message::User(text),
            Piece::Result(result) => Message::Tool(result),
            Piece::Reply(said) => {
                // Pictures come after all the words that the reply answers.
                request.messages.append(&mut waiting);
                Message::Assistant(said)
            }
            Piece::Picture(source) => {
                let picture = pictures.load(source);
                carried.extend(picture.is_some().then_some(source));
                waiting.extend(picture.map(Message::Picture));
                continue;
            }
        };
        let message = if request.tools.is_empty() { in_words(message, request.schema.is_some()) } else { message };
        add(&mut request.messages, message);
    }
    request.messages.append(&mut waiting);
    let (tokens, is_trimmed) = (fixed + fitted.tokens, fitted.is_trimmed);
    Ok(Prompt { request, tools, tokens, is_trimmed, pictures: carried, lacks_pictures })
}

/// Turns calls and results into plain text. If a request has no tools, a server may refuse them and a template may drop
/// them.
fn in_words(message: Message, is_json: bool) -> Message {
    match message {
        Message::Assistant(said) if is_json => Message::Assistant(Said::text(schema::spelled(&said))),
        Message::Assistant(said) if !said.calls.is_empty() => {
            let names: Vec<&str> = said.calls.iter().map(|call| call.name.as_str()).collect();
            Message::Assistant(Said::text(format!("{} (I used {}.)", said.text, names.join(", ")).trim()))
        }
        Message::Tool(result) => Message::User(format!("Result of {}:\n{}", result.name, result.text)),
        other => other,
    }
}

/// Many chat templates insist that user and assistant take turns.
fn add(messages: &mut Vec<Message>, message: Message) {
    match (messages.last_mut(), message) {
        (Some(Message::User(earlier)), Message::User(text)) => *earlier += &format!("\n\n{text}"),
        (Some(Message::Assistant(_)), message @ Message::Assistant(_)) => {
            messages.pop();
            messages.push(message);
        }
        (_, message) => messages.push(message),
    }
}
