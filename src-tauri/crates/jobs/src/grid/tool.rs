//! The grid as a tool. The user's own grid goes through it too, so both are recorded alike.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool, Writer};
use footnote_protocol::grid::{GridColumn, GridEstimate};
use footnote_protocol::record::Entry;
use footnote_protocol::settings::Settings;
use footnote_protocol::{Activity, Exhibit, JobProblem, Result, Title};
use footnote_record::Decision;
use footnote_services::checker::LocalChecker;
use footnote_services::models::Models;
use footnote_setup::blocking;
use footnote_tools::Visit;
use schemars::JsonSchema;
use serde::Deserialize;

use super::estimate::estimate;
use super::filling::Filling;
use crate::checking::Reader;

const COLUMNS: usize = 40;
const QUESTION_CHARS: usize = 500;
/// A model must ask before it starts a grid that takes more tokens.
const UNASKED_TOKENS: u64 = 250_000;

pub struct FillGrid {
    pub visit: Arc<Visit>,
    pub models: Models,
    pub checker: LocalChecker,
    pub settings: Settings,
    /// This is the model that the user asked for, in place of the chosen one.
    pub requested: Option<String>,
    /// The user gives all the columns. A model only adds to them.
    pub is_by_user: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Each may end in [number], [date], [yes/no] or [a|b].
    questions: Vec<String>,
}

/// Reads the questions, each once.
pub fn columns_of(questions: &[String]) -> Result<Vec<GridColumn>> {
    let mut columns: Vec<GridColumn> = Vec::new();
    for column in questions.iter().take(2 * COLUMNS + 1).map(|question| GridColumn::read(question)) {
        columns.extend((!columns.contains(&column)).then_some(column));
    }
    let is_fit = |column: &GridColumn| !column.question.is_empty() && column.key.chars().count() <= QUESTION_CHARS;
    match (1..=COLUMNS).contains(&columns.len()) && columns.iter().all(is_fit) {
        true => Ok(columns),
        false => Err(JobProblem::GridColumnsUnfit { columns: COLUMNS, characters: QUESTION_CHARS }.into()),
    }
}

impl Tool for FillGrid {
    type Input = Input;
    const NAME: &str = "fill_grid";
    const TITLE: Title = Title::new("tool-fill_grid");
    const DESCRIPTION: &str = "Asks every library document the questions, giving a table. Use it to compare many.";
    const READS: Reads = Reads::Private;
    const GUESTS: Guests = Guests::Refused;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(7 * 24 * 3600), repeats_from_record: true, ..Policy::default() }
    }

    async fn run(&self, Input { mut questions }: Input, call: Context<'_>) -> Result<Output> {
        self.visit.enter(call).await?;
        let (recorder, tables, requested) = (call.recorder, call.tables()?, self.requested.as_deref());
        if !self.is_by_user {
            questions.splice(0..0, tables.grid()?.columns.into_iter().map(|column| column.key));
        }
        let columns = columns_of(&questions)?;
        let writer = Writer::open(&self.models, &self.settings, requested, recorder).await?;
        if !self.is_by_user && recorder.turn_has(is_model_reply) {
            let GridEstimate { documents, tokens, .. } =
                estimate(&recorder.history, &self.visit.library, Some(&recorder.session), &columns, true).await?;
            if tokens > UNASKED_TOKENS
                && call.ask_user(Activity::ApprovalToFill { documents, tokens }).await? == Decision::Refused
            {
                return Err(JobProblem::GridDeclined.into());
            }
        }
        let reader = Reader::new(&self.models, &self.checker, &self.settings, requested);
        writer.iter().for_each(|writer| reader.follow(writer));
        let filled =
            Filling { recorder, writer: writer.as_ref(), reader: &reader, columns: &columns }.run(&self.visit).await;
        let budget = call.budget;
        blocking(move || {
            let Some(table) = tables.renew_grid()? else { return filled.map(|()| Output::default()) };
            let material = tables.whole(&table, budget * 9 / 10)?;
            Ok(Output { exhibits: vec![Exhibit::Table { name: table.name }], error: filled.err(), ..material.into() })
        })
        .await
    }
}

fn is_model_reply(entry: &Entry) -> bool {
    matches!(entry, Entry::Reply(reply) if reply.model.is_some())
}
