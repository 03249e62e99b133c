//! Makes a table of records in two passes: one decides the types from every cell, and one stores the rows.

use std::ops::ControlFlow;

use footnote_protocol::table::{Reading, TableNote};
use footnote_protocol::{Problem, Result};

use super::column::{Habits, Profile};
use super::delimited::Delimited;
use super::{Record, header};
use crate::insert::Draft;
use crate::{limits, names};

const TOTALS: [&str; 12] =
    ["total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "合计", "总计", "小计", "合計", "總計"];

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
    skipped: usize,
}

impl<'a> Body<'a> {
    fn find(name: &str, source: Source<'a>, notes: &mut Vec<TableNote>) -> Result<Self> {
        if let Source::Named { header, .. } = &source {
            return Ok(Self { header: Some(header.clone()), source, skipped: 0 });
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
            let line = |record: &Record| names::one_line(&record.filled().collect::<Vec<_>>().join(" "));
            let lines: Vec<_> = sample[..title_rows].iter().map(line).collect();
            notes.push(TableNote::Title { text: names::shortened(&lines.join(" / "), 2_000) });
        }
        if !has_header {
            notes.push(TableNote::NoHeader);
        }
        let header = sample.into_iter().nth(title_rows).filter(|_| has_header);
        Ok(Self { source, header, skipped: title_rows + usize::from(has_header) })
    }

    fn each_row<E: From<Problem>>(&self, mut visit: impl FnMut(&Record) -> Result<(), E>) -> Result<(), E> {
        // Joined files and printed pages say the header again. With one column, that could as well be a value.
        let header = self.header.as_ref().filter(|header| self.skipped > 0 && header.filled().count() > 1);
        let repeats_header = |row: &Record| {
            header.is_some_and(|h| (0..h.cells.len().max(row.cells.len())).all(|i| h.cell(i) == row.cell(i)))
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

/// None if there are no rows.
pub fn draft<'a>(name: &str, source: Source<'a>, reading: Reading) -> Result<Option<Draft<'a>>> {
    let (separator, mut notes) = match &source {
        Source::Delimited(text) => (Some(text.separator), Vec::from_iter(text.note.clone())),
        _ => (None, Vec::new()),
    };
    let body = Body::find(name, source, &mut notes)?;
    let (profiles, row_count) = survey(name, &body, &mut notes)?;
    let written = |index: usize| body.header.as_ref().map_or("", |header| header.cell(index));
    // A separator at the end of each line, or a margin, makes a column with neither name nor content.
    let kept: Vec<_> = (0..profiles.len()).filter(|&i| profiles[i].is_used || !written(i).is_empty()).collect();
    if row_count == 0 || kept.is_empty() {
        return Ok(None);
    }
    let habits = Habits::of(&profiles, separator, reading);
    let names = names::column_names(kept.iter().map(|&index| written(index)));
    let (columns, conversions): (Vec<_>, Vec<_>) =
        kept.iter().zip(names).map(|(&index, name)| profiles[index].decide(&name, &habits, &mut notes)).unzip();
    let mut draft = Draft::new(names::stem(name), columns, row_count, move |inserter| {
        let mut scratch = String::new();
        body.each_row(|row| {
            let mut cells = kept.iter().zip(&conversions);
            cells.try_for_each(|(&i, conversion)| conversion.push(row.cell(i), row.is_exact(i), &mut scratch, inserter))
        })
    });
    draft.notes = notes;
    Ok(Some(draft))
}

fn survey(name: &str, body: &Body<'_>, notes: &mut Vec<TableNote>) -> Result<(Vec<Profile>, u64)> {
    // A row is even if it has a cell for each name, and nothing past the header's end.
    let mut expected = body.header.as_ref().map(|header| (header.reach(), header.cells.len()));
    let mut profiles = vec![Profile::default(); expected.map_or(0, |(reach, _)| reach)];
    let can_be_uneven = !matches!(body.source, Source::Named { .. });
    let (mut row_count, mut uneven, mut first_line, mut total) = (0, 0, None, None);
    body.each_row(|row| {
        let reach = row.reach();
        row_count += 1;
        limits::check_shape(name, row_count, reach.max(profiles.len()), limits::CELLS)?;
        if reach > profiles.len() {
            profiles.resize(reach, Profile::default());
        }
        for (index, profile) in profiles.iter_mut().enumerate() {
            profile.see(row.cell(index), row.is_exact(index));
        }
        let (least, most) = *expected.get_or_insert((reach, row.cells.len()));
        if can_be_uneven && (row.cells.len() < least || reach > most) {
            uneven += 1;
            first_line.get_or_insert(row.line);
        }
        if total.is_none() && row_count > 1 && reach > 1 {
            total = row.filled().next().filter(|label| is_total(label)).map(String::from);
        }
        Ok::<_, Problem>(())
    })?;
    notes.extend(first_line.map(|first_line| TableNote::UnevenRows { count: uneven, first_line }));
    notes.extend(total.map(|label| TableNote::TotalRow { label }));
    Ok((profiles, row_count))
}

fn is_total(label: &str) -> bool {
    let label = label.trim_end_matches([':', '：']);
    TOTALS.iter().any(|total| total.eq_ignore_ascii_case(label))
}
