//! Puts questions to one document. A model names passages by number and never quotes, so it cannot invent evidence.

use std::fmt::Write;

use footnote_agent::{Writer, side_reply};
use footnote_evidence::check::{Checked, amount_in, check_value};
use footnote_evidence::{Index, QUOTATION_CHARS, Quotation, parts, quotation, select};
use footnote_models::{Message, Request};
use footnote_protocol::grid::{AnswerKind, GridCell, GridColumn, GridStep};
use footnote_protocol::record::{Entry, Usage};
use footnote_protocol::{Evidence, Result, SentenceCheck, Snapshot, Span, Verdict, abridged, one_line};
use footnote_record::Recorder;
use sha2::{Digest, Sha256};

use super::reply::{Said, read_reply};
use crate::checking::{Reader, record_usage};

const PROMPT: &str = include_str!("../../prompts/grid.md");
const WEAK_PROMPT: &str = "Answer the question with a few words that you copy from the passage. Write nothing else.";

/// Returns how many characters of a document a model is given for this many questions.
pub fn reading_budget(questions: usize) -> usize {
    (questions * 4000).clamp(24_000, 60_000)
}

/// None is a question that the model's reply left out.
type Answers = Vec<Option<Answer>>;

#[derive(Clone)]
enum Answer {
    NotStated,
    Quoted(Evidence, String),
    Value(Option<Evidence>, String),
}

pub struct Asking<'a> {
    recorder: &'a Recorder,
    snapshot: &'a Snapshot,
    index: Index<'a>,
    /// An interrupted run left these, each after the hash of its request.
    unused_replies: Vec<(&'a str, &'a str)>,
    is_from_excerpts: bool,
}

impl<'a> Asking<'a> {
    pub fn new(recorder: &'a Recorder, snapshot: &'a Snapshot, unused_replies: Vec<(&'a str, &'a str)>) -> Self {
        Self { recorder, snapshot, index: Index::new("", &snapshot.text), unused_replies, is_from_excerpts: false }
    }

    /// Returns a cell for each question that got a clear answer, and what checking them took.
    pub async fn answer(
        mut self,
        columns: &[&GridColumn],
        writer: Option<&Writer>,
        reader: &Reader,
    ) -> Result<(Vec<Option<GridCell>>, Usage)> {
        let answers = match writer {
            None => columns.iter().map(|column| Some(self.quote(column))).collect(),
            Some(writer) if writer.is_weak() => self.ask_one_by_one(columns, writer).await?,
            Some(writer) => self.ask_together(columns, writer).await?,
        };
        let values = answers.iter().zip(columns).filter_map(|(answer, column)| match answer {
            Some(Answer::Value(passage, value)) => {
                Some(check_value(column, value, passage.clone(), &self.snapshot.title))
            }
            _ => None,
        });
        let mut checks: Vec<Checked> = values.collect();
        let mut usage = Usage::default();
        if reader.has_work(&checks) {
            let reading = reader.read(&mut checks, self.recorder.controls.stopped()).await;
            usage = reading.usage;
            if let Err(problem) = reading.whole() {
                return record_usage(self.recorder, usage).and(Err(problem));
            }
        }
        let mut checks = checks.into_iter().map(|checked| checked.sentence);
        let cells = answers.into_iter().zip(columns).map(|(answer, column)| {
            Some(match answer? {
                Answer::NotStated => GridCell { is_from_excerpts: self.is_from_excerpts, ..GridCell::default() },
                Answer::Quoted(passage, value) => {
                    let plain = SentenceCheck::new(0, value.clone(), vec![passage.source]);
                    let check = SentenceCheck { verdict: Verdict::Supported, evidence: vec![passage], ..plain };
                    GridCell { value: Some(value), check: Some(check), is_quotation: true, ..GridCell::default() }
                }
                Answer::Value(_, value) => {
                    let amount = amount_in(&value).filter(|_| column.kind == AnswerKind::Number);
                    GridCell { value: Some(value), check: checks.next(), amount, ..GridCell::default() }
                }
            })
        });
        Ok((cells.collect(), usage))
    }

    /// `anchor` is the position whose page is named.
    fn evidence(&self, span: Span, anchor: usize) -> Evidence {
        let Snapshot { id, source, text, pages, outline, .. } = self.snapshot;
        let (page, place) = (pages.page_at(anchor), outline.place_at(anchor).cloned());
        Evidence { source: *source, snapshot: *id, span, text: span.of(text).into(), page, place, cells: Vec::new() }
    }

    fn quote(&self, column: &GridColumn) -> Answer {
        let needs_figure = matches!(column.kind, AnswerKind::Number | AnswerKind::Date);
        quotation(&column.question, &self.index, needs_figure).map_or(
            Answer::NotStated,
            |Quotation { passage, sentence }| {
                let on_its_page = self.snapshot.pages.split(passage).find(|piece| piece.contains(sentence));
                let passage =
                    self.evidence(on_its_page.unwrap_or(passage).trimmed(&self.snapshot.text), sentence.start);
                Answer::Quoted(passage, one_line(sentence.of(&self.snapshot.text)))
            },
        )
    }

    async fn ask(
        &mut self,
        writer: &Writer,
        system: &str,
        question: String,
        max_tokens: Option<usize>,
    ) -> Result<String> {
        let hash = hex::encode(Sha256::digest(format!("{system}\n{question}")));
        if let Some(position) = self.unused_replies.iter().position(|(request, _)| *request == hash) {
            return Ok(self.unused_replies.remove(position).1.into());
        }
        let messages = vec![Message::System(system.trim().into()), Message::User(question)];
        let request = Request { messages, max_tokens, ..Request::default() };
        let (reply, usage) = side_reply(self.recorder, &writer.model, &request).await?;
        let replied = GridStep::Replied { snapshot: self.snapshot.id, request: hash, text: reply.clone(), usage };
        self.recorder.store(Entry::Grid(replied)).map(|()| reply)
    }

    /// A weak model answers whatever it is asked, so it may only pick words out of the best quotation.
    async fn ask_one_by_one(&mut self, columns: &[&GridColumn], writer: &Writer) -> Result<Answers> {
        let mut answers = Vec::new();
        for column in columns {
            let mut answer = self.quote(column);
            let is_open = !matches!(column.kind, AnswerKind::YesNo | AnswerKind::Choice { .. });
            if let (Answer::Quoted(passage, _), true) = (&answer, is_open) {
                let question = format!("Passage: {}\n\nQuestion: {}", one_line(&passage.text), column.question);
                let reply = self.ask(writer, WEAK_PROMPT, question, Some(40)).await?;
                let value = one_line(reply.trim_matches(|c: char| c.is_whitespace() || ".。\"“”".contains(c)));
                if !value.is_empty() && one_line(&passage.text).to_lowercase().contains(&value.to_lowercase()) {
                    answer = Answer::Value(Some(passage.clone()), value);
                }
            }
            answers.push(Some(answer));
        }
        Ok(answers)
    }

    /// Models skip lines, so what the first reply leaves out is asked once more.
    async fn ask_together(&mut self, columns: &[&GridColumn], writer: &Writer) -> Result<Answers> {
        let passages = self.passages_for(columns, reading_budget(columns.len()).min(writer.room * 2 / 3));
        let mut shown = format!("Document: {}\n\n", abridged(&self.snapshot.title, 200));
        for (passage, number) in passages.iter().zip(1..) {
            // The indent keeps a document from posing as a passage or a question.
            let lines: Vec<String> = passage.text.lines().map(one_line).filter(|line| !line.is_empty()).collect();
            let _ = writeln!(shown, "P{number}: {}", lines.join("\n    > "));
        }
        let system = format!("{PROMPT}\n{}", writer.instructions);
        let mut answers: Answers = vec![None; columns.len()];
        for _ in 0..2 {
            let open = (0..columns.len()).filter(|position| answers[*position].is_none());
            let questions: Vec<String> = open.map(|at| format!("Q{}: {}", at + 1, columns[at].key)).collect();
            if questions.is_empty() {
                break;
            }
            let reply =
                self.ask(writer, &system, format!("{shown}\nQuestions\n{}", questions.join("\n")), None).await?;
            for Said { position, passage, value } in read_reply(&reply, columns) {
                let passage = passage.and_then(|place| passages.get(place)).cloned();
                answers[position].get_or_insert(value.map_or(Answer::NotStated, |value| Answer::Value(passage, value)));
            }
        }
        Ok(answers)
    }

    /// Returns the whole document if it fits, and else its opening and what matches each question best.
    fn passages_for(&mut self, columns: &[&GridColumn], budget: usize) -> Vec<Evidence> {
        let Snapshot { text, pages, .. } = self.snapshot;
        let mut pieces: Vec<Span> =
            parts(&self.index, QUOTATION_CHARS).into_iter().flat_map(|part| pages.split(part)).collect();
        self.is_from_excerpts = text.chars().count() > budget;
        if self.is_from_excerpts {
            // A piece is shown whole if a match touches it, which about doubles what is chosen.
            let share = budget / 2 / (columns.len() + 1);
            let questions = columns.iter().map(|column| column.question.as_str()).chain([""]);
            let chosen =
                questions.flat_map(|question| select(question, &[&self.index], share.max(QUOTATION_CHARS / 2), &[]));
            let chosen: Vec<Span> = chosen.flatten().collect();
            pieces.retain(|piece| chosen.iter().any(|span| span.overlaps(*piece)));
        }
        pieces.into_iter().map(|piece| piece.trimmed(text)).map(|piece| self.evidence(piece, piece.start)).collect()
    }
}
