//! Where a table's records come from, and which of them are its rows.

use std::ops::ControlFlow;

use footnote_protocol::table::TableNote;
use footnote_protocol::{Problem, Result};

use super::delimited::Delimited;
use super::{Record, header, subheader};
use crate::{limits, names};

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
    pub fn each<E: From<Problem>>(
        &self,
        mut visit: impl FnMut(&Record) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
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
pub struct Body<'a> {
    source: Source<'a>,
    pub header: Option<Record>,
    pub units: Option<Record>,
    pub notes: Vec<TableNote>,
    /// The rows that the names and units were read from.
    heading: Vec<Record>,
    skipped: usize,
}

impl<'a> Body<'a> {
    pub fn find(name: &str, source: Source<'a>) -> Result<Self> {
        let mut notes = Vec::new();
        if let Source::Named { header, .. } = &source {
            return Ok(Self {
                header: Some(header.clone()),
                source,
                units: None,
                notes,
                heading: Vec::new(),
                skipped: 0,
            });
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
        Ok(Self { source, header, units, notes, heading: rows[..height].to_vec(), skipped: title_rows + height })
    }

    pub fn can_be_uneven(&self) -> bool {
        !matches!(self.source, Source::Named { .. })
    }

    pub fn each_row<E: From<Problem>>(&self, visit: impl FnMut(&Record) -> Result<(), E>) -> Result<(), E> {
        self.first_rows(usize::MAX, visit)
    }

    /// Visits about `count` of them.
    pub fn first_rows<E: From<Problem>>(
        &self,
        count: usize,
        mut visit: impl FnMut(&Record) -> Result<(), E>,
    ) -> Result<(), E> {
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
            Ok(if seen < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })
    }
}
