//! Turns data into drafts of tables.
//!
//! Every source of untyped cells becomes [`Record`]s, so that one reader finds the header and the types for all.

mod amounts;
mod blocks;
mod body;
mod codes;
pub mod column;
pub mod conversion;
pub mod date;
mod delimited;
pub mod fit;
pub mod gaps;
mod grid;
mod header;
mod json;
mod lines;
mod markdown;
mod merged;
pub mod number;
mod record;
mod spellings;
mod sqlite;
mod subheader;
mod survey;
mod totals;
pub mod units;
pub mod workbook;
mod workbook_formats;

use std::fmt::Display;
use std::io::Read;

use footnote_protocol::table::{Column, Reading, TableNote};
use footnote_protocol::{Problem, Result, TableProblem};
use serde_json::Value;

use crate::insert::Draft;
use crate::{Data, Open, Rows, limits, names, values};
use body::Source;
use record::Record;

/// `held` is room for the text of a file that has to be held whole.
pub fn drafts<'a>(name: &str, data: Data<'a>, held: &'a mut Vec<u8>, reading: Reading) -> Result<Vec<Draft<'a>>> {
    let drafts = match data {
        Data::Delimited(text) => from_text(name, text, reading)?,
        Data::DelimitedFile(file) => from_file(name, file, held, reading)?,
        Data::Json(text) => Vec::from_iter(grid::draft(name, json::source(name, text)?, reading)?),
        Data::Workbook(workbook) => workbook.drafts(name, reading)?,
        Data::Sqlite(path) => sqlite::drafts(name, path)?,
        Data::Cells(rows) => {
            let plain = |row: Vec<String>| row.iter().map(|cell| markdown::without_markup(cell)).collect::<Vec<_>>();
            let records = (1..).zip(rows).map(|(line, row)| Record::of(line, plain(row).iter().map(String::as_str)));
            Vec::from_iter(grid::draft(name, Source::Rows(records.collect()), reading)?)
        }
        Data::Typed { columns, rows } => Vec::from_iter(typed(name, columns, rows)?),
    };
    if drafts.is_empty() { Err(TableProblem::Empty { name: name.into() }.into()) } else { Ok(drafts) }
}

/// A long file is read a piece at a time, unless its opening shows that it needs mending first.
fn from_file<'a>(name: &str, file: Open<'a>, held: &'a mut Vec<u8>, reading: Reading) -> Result<Vec<Draft<'a>>> {
    let failed = |error| unreadable(name, error);
    let mut text = file().map_err(failed)?;
    text.by_ref().take(grid::LAID_OUT_BYTES as u64 + 1).read_to_end(held).map_err(failed)?;
    let opening = held.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if held.len() > grid::LAID_OUT_BYTES && !markdown::is_found_in(opening) {
        let rows = delimited::open(name, opening.trim_start_matches('\u{feff}'), 0, reading)?;
        if let Some(rows) = rows.continued_in(file, opening) {
            return grid::drafts_of_text(name, rows, reading);
        }
    }
    text.take((limits::TEXT_MEGABYTES * limits::MEGABYTE) as u64).read_to_end(held).map_err(failed)?;
    from_text(name, str::from_utf8(held).map_err(|error| unreadable(name, error))?, reading)
}

fn from_text<'a>(name: &str, text: &'a str, reading: Reading) -> Result<Vec<Draft<'a>>> {
    limits::check_size(name, text.len(), limits::TEXT_MEGABYTES)?;
    let mut text = markdown::unfenced(text.trim_start_matches('\u{feff}'));
    let mut drafts = match markdown::pipe_table(name, &mut text)? {
        Some(rows) => Vec::from_iter(grid::draft(name, Source::Rows(rows), reading)?),
        None => grid::drafts_of_text(name, delimited::open(name, text.data, text.lines_before, reading)?, reading)?,
    };
    let around = names::one_line(&text.around.join("\n"));
    if let Some(draft) = drafts.first_mut().filter(|_| !around.is_empty()) {
        draft.notes.push(TableNote::TextAround { text: names::shortened(&around, 500) });
    }
    Ok(drafts)
}

fn typed<'a>(name: &str, columns: Vec<Column>, rows: Rows) -> Result<Option<Draft<'a>>> {
    let width = columns.len();
    limits::check_shape(name, rows.len() as u64, width, limits::CELLS)?;
    if let Some(index) = rows.iter().position(|row| row.len() > width) {
        return Err(unreadable(name, format!("row {} has more cells than there are columns", index + 1)));
    }
    let kinds: Vec<_> = columns.iter().map(|column| column.kind).collect();
    let draft = Draft::new(names::stem(name), columns, rows.len() as u64, move |inserter| {
        let cells = rows.iter().flat_map(|row| (0..width).map(|index| row.get(index).unwrap_or(&Value::Null)));
        cells.zip(kinds.iter().cycle()).try_for_each(|(value, &kind)| values::push_json(inserter, value, kind))
    });
    Ok((width > 0).then_some(draft))
}

fn unreadable(name: &str, detail: impl Display) -> Problem {
    TableProblem::Unreadable { name: name.into(), detail: detail.to_string() }.into()
}
