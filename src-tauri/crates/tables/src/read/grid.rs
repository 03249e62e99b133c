//! Makes tables of records. A column's type is decided from every one of its cells.

use std::ops::ControlFlow;

use footnote_protocol::table::{Reading, TableNote};
use footnote_protocol::{Problem, Result};

use super::blocks::{self, Block, Layout};
use super::body::{Body, Source};
use super::conversion::Known;
use super::delimited::Delimited;
use super::survey::{Plan, Survey};
use crate::insert::{Draft, Filled};
use crate::{Outcome, limits, names};

/// A longer text was not laid out by hand, and holds one table.
pub const LAID_OUT_BYTES: usize = 2 * limits::MEGABYTE;
/// The rows of a long text from which its types are guessed.
const GUESSED_FROM: usize = 5_000;

pub fn drafts_of_text<'a>(name: &str, text: Delimited<'a>, reading: Reading) -> Result<Vec<Draft<'a>>> {
    let (separator, notes) = (Some(text.separator), Vec::from_iter(text.note.clone()));
    if !text.is_within(LAID_OUT_BYTES) {
        let mut body = Body::find(name, Source::Delimited(text))?;
        body.notes.splice(..0, notes);
        return Ok(Vec::from_iter(guessed(name, body, separator, reading)?));
    }
    let (mut rows, mut width) = (Vec::new(), 0);
    Source::Delimited(text).each(|row| {
        width = row.reach().max(width);
        limits::check_shape(name, rows.len() as u64, width, limits::CELLS)?;
        rows.push(row.clone());
        Ok::<_, Problem>(ControlFlow::Continue(()))
    })?;
    let mut drafts = drafts_of_blocks(name, blocks::split(rows, Layout::Text), separator, reading)?;
    for draft in &mut drafts {
        draft.notes.splice(..0, notes.clone());
    }
    Ok(drafts)
}

pub fn drafts_of_sheet<'a>(name: &str, rows: Block, reading: Reading) -> Result<Vec<Draft<'a>>> {
    let blocks = blocks::split(rows, Layout::Sheet).into_iter().map(blocks::without_empty_columns);
    drafts_of_blocks(name, blocks.collect(), None, reading)
}

/// The parts are numbered from the second, so that the first is the same part as an only table.
fn drafts_of_blocks<'a>(
    name: &str,
    blocks: Vec<Block>,
    separator: Option<u8>,
    reading: Reading,
) -> Result<Vec<Draft<'a>>> {
    limits::check_tables(name, blocks.len())?;
    let (is_alone, mut drafts) = (blocks.len() == 1, Vec::new());
    for rows in blocks {
        let [first_line, last_line] = [rows.first(), rows.last()].map(|row| row.map_or(0, |row| row.line));
        let Some(mut draft) = surveyed(name, Body::find(name, Source::Rows(rows))?, separator, reading)? else {
            continue;
        };
        draft.notes.extend((!is_alone).then_some(TableNote::OneOfSeveral { first_line, last_line }));
        draft.part = if drafts.is_empty() { String::new() } else { format!("/{}", drafts.len() + 1) };
        drafts.push(draft);
    }
    Ok(drafts)
}

/// None if there are no rows.
pub fn draft<'a>(name: &str, source: Source<'a>, reading: Reading) -> Result<Option<Draft<'a>>> {
    surveyed(name, Body::find(name, source)?, None, reading)
}

/// Goes through the rows twice: to decide the types, and to store them.
fn surveyed<'a>(name: &str, body: Body<'a>, separator: Option<u8>, reading: Reading) -> Result<Option<Draft<'a>>> {
    let mut survey = Survey::new(name, &body);
    body.each_row(|row| survey.see(row))?;
    let plan = survey.plan(&body, separator, reading);
    Ok((plan.row_count > 0 && !plan.columns.is_empty()).then(|| planned(name, body, plan)))
}

fn planned<'a>(name: &str, body: Body<'a>, plan: Plan) -> Draft<'a> {
    let Plan { columns, conversions, left_out, row_count, notes } = plan;
    let mut draft = Draft::new(names::stem(name), columns, row_count, move |inserter| {
        let mut number = 0;
        body.each_row(|row| {
            number += 1;
            if left_out.binary_search(&number).is_ok() {
                return Ok(());
            }
            conversions.iter().try_for_each(|(i, conversion)| conversion.push(row.cell(*i), row.is_exact(*i), inserter))
        })
    });
    draft.notes = notes;
    draft
}

/// Stores the rows with the types of the first ones while it looks at them all. Only if the rest prove those types
/// wrong is the text read again, so the table is always the one that [`surveyed`] would give.
fn guessed<'a>(name: &str, body: Body<'a>, separator: Option<u8>, reading: Reading) -> Result<Option<Draft<'a>>> {
    let mut first = Survey::new(name, &body);
    body.first_rows(GUESSED_FROM, |row| first.see(row))?;
    let guess = first.plan(&body, separator, reading);
    if guess.row_count == 0 || guess.columns.is_empty() || !guess.left_out.is_empty() {
        return surveyed(name, body, separator, reading);
    }
    let own_name = name.to_owned();
    Ok(Some(Draft::guessed(names::stem(name), guess.columns.clone(), move |inserter| {
        let mut survey = Survey::new(&own_name, &body);
        body.each_row(|row| -> Outcome<()> {
            let (is_admitted, mut conversions) = (survey.admit(row)?, guess.conversions.iter().peekable());
            for index in 0..survey.profiles.len().max(guess.width()) {
                let (cell, profile) = (row.cell(index), survey.profiles.get_mut(index).filter(|_| is_admitted));
                let known = profile.map_or(Known::Nothing, |profile| profile.see(cell, false));
                if let Some((_, conversion)) = conversions.next_if(|(place, _)| *place == index) {
                    conversion.push_known(known, cell, inserter)?;
                }
            }
            Ok(())
        })?;
        let plan = survey.plan(&body, separator, reading);
        Ok(if plan.stores_as(&guess) {
            Filled::Rightly(plan.notes)
        } else {
            Filled::Wrongly(planned(&own_name, body, plan))
        })
    })))
}
