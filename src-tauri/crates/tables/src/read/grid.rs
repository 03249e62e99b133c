//! Makes a table of records in two passes: one decides the types from every cell, and one stores the rows.

use std::ops::ControlFlow;

use footnote_protocol::table::{ColumnKind, Reading, TableNote};
use footnote_protocol::{Problem, Result};

use super::blocks::{self, Block, Layout};
use super::column::{Habits, Profile};
use super::delimited::Delimited;
use super::totals::Totals;
use super::{Record, header, subheader};
use crate::insert::Draft;
use crate::{limits, names};

/// A longer text was not laid out by hand, and holds one table.
pub const LAID_OUT_BYTES: usize = 2 * limits::MEGABYTE;

pub enum Source<'a> {
    Delimited(Delimited<'a>),
    /// Rows that may have a title and a header among them.
    Rows(Vec<Record>),
    /// Rows whose names are known. Each is a row even if it is blank.
    Named {
        header: Record,
        rows: Vec<Record>,
    },
}

impl Source<'_> {
    fn each<E: From<Problem>>(&self, mut visit: impl FnMut(&Record) -> Result<ControlFlow<()>, E>) -> Result<(), E> {
        let keeps_blanks = matches!(self, Self::Named { .. });
        let mut visit = |record: &Record| match keeps_blanks || !record.is_blank() {
            true => visit(record),
            false => Ok(ControlFlow::Continue(())),
        };
        match self {
            Self::Delimited(text) => text.each(visit),
            Self::Rows(rows) | Self::Named { rows, .. } => {
                for row in rows {
                    if visit(row)?.is_break() {
                        break;
                    }
                }
                Ok(())
            }
        }
    }
}

/// A source, and where its rows start.
struct Body<'a> {
    source: Source<'a>,
    header: Option<Record>,
    units: Option<Record>,
    /// The rows that the names and units were read from.
    heading: Vec<Record>,
    skipped: usize,
}

impl<'a> Body<'a> {
    fn find(name: &str, source: Source<'a>, notes: &mut Vec<TableNote>) -> Result<Self> {
        if let Source::Named { header, .. } = &source {
            return Ok(Self { header: Some(header.clone()), source, units: None, heading: Vec::new(), skipped: 0 });
        }
        let mut sample = Vec::new();
        source.each(|record| {
            limits::check_shape(name, 0, record.reach(), limits::CELLS)?;
            sample.push(record.clone());
            Ok::<_, Problem>(if sample.len() < header::SAMPLE {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        let header::Layout { title_rows, has_header } = header::find(&sample);
        if title_rows > 0 {
            let lines: Vec<_> = sample[..title_rows].iter().map(|record| record.as_line(" ")).collect();
            notes.push(TableNote::Title { text: names::shortened(&lines.join(" / "), 2_000) });
        }
        let rows = &sample[title_rows..];
        let (header, mut height) = match rows {
            [upper, lower, below @ ..]
                if subheader::is_under_groups(upper, lower, below)
                    && !subheader::is_units(lower, below)
                    && (has_header || upper.filled().all(|cell| header::Look::of(cell) != header::Look::Number)) =>
            {
                notes.push(TableNote::TwoRowHeader);
                (Some(subheader::joined(upper, lower)), 2)
            }
            [names, ..] if has_header => (Some(names.clone()), 1),
            _ => {
                notes.push(TableNote::NoHeader);
                (None, 0)
            }
        };
        let units = rows[height..].split_first().filter(|(row, below)| height > 0 && subheader::is_units(row, below));
        let units = units.map(|(row, _)| row.clone());
        if let Some(units) = &units {
            notes.push(TableNote::UnitsRow { text: names::shortened(&units.as_line(" | "), 500) });
            height += 1;
        }
        Ok(Self { source, header, units, heading: rows[..height].to_vec(), skipped: title_rows + height })
    }

    fn each_row<E: From<Problem>>(&self, mut visit: impl FnMut(&Record) -> Result<(), E>) -> Result<(), E> {
        // Joined files and printed pages say the header again. With one column, that could as well be a value.
        let is_wide = self.header.as_ref().is_some_and(|header| header.filled().count() > 1);
        let repeats_header = |row: &Record| {
            let is_same = |h: &Record| (0..h.width().max(row.width())).all(|i| h.cell(i) == row.cell(i));
            is_wide && self.heading.iter().any(is_same)
        };
        let mut seen = 0;
        self.source.each(|record| {
            seen += 1;
            if seen > self.skipped && !repeats_header(record) {
                visit(record)?;
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

pub fn drafts_of_text<'a>(name: &str, text: Delimited<'a>, reading: Reading) -> Result<Vec<Draft<'a>>> {
    let (separator, note) = (Some(text.separator), text.note.clone());
    let (is_small, source, mut rows) = (text.is_within(LAID_OUT_BYTES), Source::Delimited(text), Vec::new());
    if is_small {
        source.each(|row| {
            limits::check_shape(name, rows.len() as u64, row.reach(), limits::CELLS)?;
            rows.push(row.clone());
            Ok::<_, Problem>(ControlFlow::Continue(()))
        })?;
    }
    let mut drafts = match is_small {
        true => drafts_of_blocks(name, blocks::split(rows, Layout::Text), separator, reading)?,
        false => Vec::from_iter(draft_with(name, source, separator, reading)?),
    };
    drafts.iter_mut().for_each(|draft| draft.notes.splice(..0, note.clone()).for_each(drop));
    Ok(drafts)
}

pub fn drafts_of_sheet(name: &str, rows: Block, reading: Reading) -> Result<Vec<Draft<'static>>> {
    let blocks = blocks::split(rows, Layout::Sheet).into_iter().map(blocks::without_empty_columns);
    drafts_of_blocks(name, blocks.collect(), None, reading)
}

/// The parts are numbered from the second, so that the first is the same part as an only table.
fn drafts_of_blocks(
    name: &str,
    blocks: Vec<Block>,
    separator: Option<u8>,
    reading: Reading,
) -> Result<Vec<Draft<'static>>> {
    limits::check_tables(name, blocks.len())?;
    let (is_alone, mut drafts) = (blocks.len() == 1, Vec::new());
    for rows in blocks {
        let [first_line, last_line] = [rows.first(), rows.last()].map(|row| row.map_or(0, |row| row.line));
        let Some(mut draft) = draft_with(name, Source::Rows(rows), separator, reading)? else { continue };
        draft.notes.extend((!is_alone).then_some(TableNote::OneOfSeveral { first_line, last_line }));
        draft.part = if drafts.is_empty() { String::new() } else { format!("/{}", drafts.len() + 1) };
        drafts.push(draft);
    }
    Ok(drafts)
}

/// None if there are no rows.
pub fn draft<'a>(name: &str, source: Source<'a>, reading: Reading) -> Result<Option<Draft<'a>>> {
    draft_with(name, source, None, reading)
}

fn draft_with<'a>(
    name: &str,
    source: Source<'a>,
    separator: Option<u8>,
    reading: Reading,
) -> Result<Option<Draft<'a>>> {
    let mut notes = Vec::new();
    let body = Body::find(name, source, &mut notes)?;
    let Survey { profiles, row_count, left_out } = survey(name, &body, &mut notes)?;
    let written = |index: usize| body.header.as_ref().map_or("", |header| header.cell(index));
    // A separator at the end of each line, or a margin, makes a column with neither name nor content.
    let kept: Vec<_> = (0..profiles.len()).filter(|&i| profiles[i].is_used || !written(i).is_empty()).collect();
    if row_count == 0 || kept.is_empty() {
        return Ok(None);
    }
    let names = names::column_names(kept.iter().map(|&index| written(index)));
    let named: Vec<_> = names.iter().zip(&kept).map(|(name, &index)| (name.as_str(), &profiles[index])).collect();
    let habits = Habits::of(&named, separator, reading);
    let (mut columns, conversions): (Vec<_>, Vec<_>) =
        named.iter().map(|(name, profile)| profile.decide(name, &habits, &mut notes)).unzip();
    for (column, &index) in columns.iter_mut().zip(&kept) {
        if column.unit.is_none() && matches!(column.kind, ColumnKind::Integer | ColumnKind::Real) {
            column.unit = body.units.as_ref().and_then(|units| subheader::unit(units, index)).map(String::from);
        }
    }
    let mut draft = Draft::new(names::stem(name), columns, row_count, move |inserter| {
        let (mut scratch, mut number) = (String::new(), 0);
        body.each_row(|row| {
            number += 1;
            if left_out.binary_search(&number).is_ok() {
                return Ok(());
            }
            let mut cells = kept.iter().zip(&conversions);
            cells.try_for_each(|(&i, conversion)| conversion.push(row.cell(i), row.is_exact(i), &mut scratch, inserter))
        })
    });
    draft.notes = notes;
    Ok(Some(draft))
}

struct Survey {
    profiles: Vec<Profile>,
    row_count: u64,
    /// The rows of totals, numbered from 1.
    left_out: Vec<u64>,
}

fn survey(name: &str, body: &Body<'_>, notes: &mut Vec<TableNote>) -> Result<Survey> {
    // A row is even if it has a cell for each name, and nothing past the header's end.
    let mut expected = body.header.as_ref().map(|header| (header.reach(), header.width()));
    let mut profiles = vec![Profile::default(); expected.map_or(0, |(reach, _)| reach)];
    let can_be_uneven = !matches!(body.source, Source::Named { .. });
    let (mut row_count, mut uneven, mut first_line, mut totals) = (0, 0, None, Totals::default());
    body.each_row(|row| {
        let reach = row.reach();
        row_count += 1;
        limits::check_shape(name, row_count, reach.max(profiles.len()), limits::CELLS)?;
        if reach > profiles.len() {
            profiles.resize(reach, Profile::default());
        }
        if totals.holds_back(row_count, row, reach) {
            return Ok(());
        }
        for (index, profile) in profiles.iter_mut().enumerate() {
            profile.see(row.cell(index), row.is_exact(index));
        }
        let (least, most) = *expected.get_or_insert((reach, row.width()));
        if can_be_uneven && (row.width() < least || reach > most) {
            uneven += 1;
            first_line.get_or_insert(row.line);
        }
        Ok::<_, Problem>(())
    })?;
    notes.extend(first_line.map(|first_line| TableNote::UnevenRows { count: uneven, first_line }));
    let left_out = totals.settle(&mut profiles, notes);
    Ok(Survey { profiles, row_count: row_count - left_out.len() as u64, left_out })
}
