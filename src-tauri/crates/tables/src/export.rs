//! Writes a table out as CSV or xlsx.

use std::fmt::Display;
use std::io::Write;

use footnote_protocol::table::{Column, ColumnKind, Table};
use footnote_protocol::{FileProblem, Problem, TableProblem};
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError};

use crate::names::{ROW_ID, quoted};
use crate::read::date;
use crate::{Failure, Outcome, limits, odd_cells, values};

const SHEET_ROWS: u64 = 1_048_575;
/// A spreadsheet keeps 15 digits of a number.
const EXACT_IN_SHEET: u64 = 1_000_000_000_000_000;

pub fn plain_csv(db: &Connection, table: &Table, out: impl Write) -> Outcome<()> {
    let header = table.columns.iter().map(|column| column.name.clone());
    csv(db, table, "*", header, values::text, csv::Writer::from_writer(out))
}

pub fn spreadsheet_csv(db: &Connection, table: &Table, mut out: impl Write) -> Outcome<()> {
    // Without the mark, Excel reads UTF-8 as the system's old encoding.
    out.write_all("\u{feff}".as_bytes()).map_err(|error| unwritable(table, error))?;
    let cell = |value: ValueRef<'_>| match value {
        ValueRef::Text(_) => defused(values::text(value)),
        _ => values::text(value),
    };
    let writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    csv(db, table, &odd_cells::as_written(table), table.columns.iter().map(heading).map(defused), cell, writer)
}

fn csv(
    db: &Connection,
    table: &Table,
    cells: &str,
    header: impl Iterator<Item = String>,
    cell: impl Fn(ValueRef<'_>) -> String,
    mut writer: csv::Writer<impl Write>,
) -> Outcome<()> {
    writer.write_record(header).map_err(|error| unwritable(table, error))?;
    each_row(db, table, cells, |row| writer.write_record(row.iter().copied().map(&cell)))?;
    writer.flush().map_err(|error| unwritable(table, error))
}

/// An apostrophe keeps a spreadsheet program from running text as a formula.
fn defused(text: String) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text }
}

/// The unit was taken off the cells, so the heading carries it.
fn heading(column: &Column) -> String {
    match &column.unit {
        Some(unit) if !column.name.contains(&format!("({unit})")) => format!("{} ({unit})", column.name),
        _ => column.name.clone(),
    }
}

pub fn xlsx(db: &Connection, table: &Table, out: impl Write + Send) -> Outcome<()> {
    if table.row_count > SHEET_ROWS {
        let (name, columns) = (table.name.clone(), limits::COLUMNS as u64);
        return Err(Problem::from(TableProblem::TooLarge { name, rows: SHEET_ROWS, columns }).into());
    }
    let failed = |error: XlsxError| unwritable(table, error);
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet_with_constant_memory().map_err(failed)?;
    sheet.set_name(table.name.chars().take(31).collect::<String>()).map_err(failed)?;
    sheet.set_freeze_panes(1, 0).map_err(failed)?;
    let bold = Format::new().set_bold();
    for (x, column) in (0..).zip(&table.columns) {
        sheet.set_column_width(x, if column.kind == ColumnKind::DateTime { 20 } else { 14 }).map_err(failed)?;
        sheet.write_string_with_format(0, x, heading(column), &bold).map_err(failed)?;
    }
    let day = Format::new().set_num_format("yyyy-mm-dd");
    let day_and_time = Format::new().set_num_format("yyyy-mm-dd hh:mm:ss");
    let mut y = 0;
    each_row(db, table, &odd_cells::as_written(table), |row| {
        y += 1;
        for ((x, &value), column) in (0..).zip(row).zip(&table.columns) {
            match value {
                ValueRef::Null => continue,
                ValueRef::Integer(n) if n.unsigned_abs() < EXACT_IN_SHEET => sheet.write_number(y, x, n as f64)?,
                ValueRef::Real(n) if n.is_finite() => sheet.write_number(y, x, n)?,
                _ => {
                    let text = values::text(value);
                    let format = if column.kind == ColumnKind::Date { &day } else { &day_and_time };
                    match sheet_date(&text).filter(|_| column.kind != ColumnKind::Text) {
                        Some(date) => sheet.write_datetime_with_format(y, x, date, format)?,
                        None => sheet.write_string(y, x, fitting_a_cell(text))?,
                    }
                }
            };
        }
        Ok::<_, XlsxError>(())
    })?;
    workbook.save_to_writer(out).map_err(failed)
}

/// A cell holds 32,767 UTF-16 units, and one that is longer would fail the whole file.
fn fitting_a_cell(text: String) -> String {
    let mut units = 0;
    let too_far = text.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units >= 32_767
    });
    match too_far {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// None for what a sheet's dates cannot hold: a year before 1900, or a time zone.
fn sheet_date(text: &str) -> Option<ExcelDateTime> {
    let date::Moment { date, time, .. } = date::parse_iso(text).filter(|moment| moment.offset_minutes.is_none())?;
    let day = ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8).ok()?;
    let time = time.unwrap_or_default();
    let seconds = f64::from(time.second()) + f64::from(time.millisecond()) / 1e3;
    day.and_hms(time.hour() as u16, time.minute() as u8, seconds).ok()
}

/// `cells` is what the SELECT lists.
fn each_row<E: Display>(
    db: &Connection,
    table: &Table,
    cells: &str,
    mut write: impl FnMut(&[ValueRef<'_>]) -> Result<(), E>,
) -> Outcome<()> {
    let mut statement = db.prepare(&format!("SELECT {cells} FROM {} t ORDER BY {ROW_ID}", quoted(&table.name)))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let cells = (0..table.columns.len()).map(|index| row.get_ref(index)).collect::<Result<Vec<_>, _>>()?;
        write(&cells).map_err(|error| unwritable(table, error))?;
    }
    Ok(())
}

fn unwritable(table: &Table, error: impl Display) -> Failure {
    Problem::from(FileProblem::Unwritable { path: table.name.clone(), detail: error.to_string() }).into()
}
