//! Turns data into drafts of tables.
//!
//! Every source of untyped cells becomes [`Record`]s, so that one reader finds the header and the types for all.

mod column;
pub mod date;
mod delimited;
mod grid;
mod header;
mod json;
mod number;
mod sqlite;
mod workbook;
mod workbook_size;

use std::fmt::Display;

use csv::StringRecord;
use footnote_protocol::table::{Column, Reading};
use footnote_protocol::{Problem, Result};
use serde_json::Value;

use crate::insert::Draft;
use crate::{Data, Rows, limits, names, values};
use grid::Source;

pub fn drafts<'a>(name: &str, data: Data<'a>, reading: Reading) -> Result<Vec<Draft<'a>>> {
    let drafts = match data {
        Data::Delimited(text) => {
            Vec::from_iter(grid::draft(name, Source::Delimited(delimited::open(name, text, reading)?), reading)?)
        }
        Data::Json(text) => Vec::from_iter(grid::draft(name, json::source(name, text)?, reading)?),
        Data::Workbook(bytes) => workbook::drafts(name, bytes, reading)?,
        Data::Sqlite(path) => sqlite::drafts(name, path)?,
        Data::Cells(rows) => {
            let records = (1..).zip(rows).map(|(line, row)| Record { cells: row.into(), line, exact: Vec::new() });
            Vec::from_iter(grid::draft(name, Source::Rows(records.collect()), reading)?)
        }
        Data::Typed { columns, rows } => Vec::from_iter(typed(name, columns, rows)?),
    };
    if drafts.is_empty() { Err(Problem::TableEmpty { name: name.into() }) } else { Ok(drafts) }
}

fn typed(name: &str, columns: Vec<Column>, rows: Rows) -> Result<Option<Draft<'static>>> {
    let width = columns.len();
    limits::check_shape(name, rows.len() as u64, width, limits::CELLS)?;
    if let Some(index) = rows.iter().position(|row| row.len() > width) {
        return Err(unreadable(name, format!("row {} has more cells than there are columns", index + 1)));
    }
    let draft = Draft::new(names::stem(name), columns, rows.len() as u64, move |inserter| {
        let mut cells = rows.iter().flat_map(|row| (0..width).map(|index| row.get(index).unwrap_or(&Value::Null)));
        cells.try_for_each(|value| values::push_json(inserter, value))
    });
    Ok((width > 0).then_some(draft))
}

fn unreadable(name: &str, detail: impl Display) -> Problem {
    Problem::TableUnreadable { name: name.into(), detail: detail.to_string() }
}

/// A row as it was written.
#[derive(Clone, Default)]
struct Record {
    cells: StringRecord,
    /// Which cells the file itself holds as numbers: their point is a decimal point, whatever the user's habit.
    exact: Vec<bool>,
    line: u64,
}

impl Record {
    fn push(&mut self, text: &str, is_exact: bool) {
        self.cells.push_field(text);
        self.exact.push(is_exact);
    }

    fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", trimmed)
    }

    fn is_exact(&self, index: usize) -> bool {
        self.exact.get(index) == Some(&true)
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(trimmed).filter(|cell| !cell.is_empty())
    }

    fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Its length without the empty cells at the end.
    fn reach(&self) -> usize {
        (0..self.cells.len()).rfind(|&index| !self.cell(index).is_empty()).map_or(0, |index| index + 1)
    }
}

fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        // How exports keep Excel from taking a code for a number.
        [b'=', b'"', inner @ .., b'"'] if !inner.contains(&b'"') => &cell[2..cell.len() - 1],
        [b'!'..=b'~', .., b'!'..=b'~'] | [] => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')),
    }
}
