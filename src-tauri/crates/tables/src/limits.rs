//! The sizes and times past which work is refused.

use footnote_protocol::{FileProblem, Problem, TableProblem};

pub const ROWS: u64 = 10_000_000;
pub const COLUMNS: usize = 1_000;
/// Rows times columns, since a gap takes room too.
pub const CELLS: u64 = 200_000_000;
/// The same for a workbook or JSON, which is held in memory whole.
pub const CELLS_IN_MEMORY: u64 = 10_000_000;
/// Sheets of a workbook, or tables of a sheet or of a SQLite file.
pub const TABLES_IN_FILE: usize = 500;
/// Delimited text, or what is copied from a SQLite file.
pub const TEXT_MEGABYTES: usize = 1_000;
pub const JSON_MEGABYTES: usize = 100;
pub const UNPACKED_MEGABYTES: usize = 400;
pub const COPY_SECONDS: u64 = 60;

pub const QUERY_SECONDS: u64 = 30;
pub const RESULT_ROWS: u64 = 1_000_000;
pub const RESULT_MEGABYTES: usize = 256;

pub(crate) const MEGABYTE: usize = 1_000_000;

/// Refuses a table with too many rows, columns or cells. The problem names the rows allowed at this width.
pub(crate) fn check_shape(name: &str, rows: u64, columns: usize, cells: u64) -> Result<(), Problem> {
    if rows <= ROWS && columns <= COLUMNS && rows * columns as u64 <= cells {
        return Ok(());
    }
    let rows = if columns > COLUMNS { ROWS } else { ROWS.min(cells / columns.max(1) as u64) };
    Err(TableProblem::TooLarge { name: name.into(), rows, columns: COLUMNS as u64 }.into())
}

pub(crate) fn check_size(name: &str, bytes: usize, megabytes: usize) -> Result<(), Problem> {
    if bytes > megabytes * MEGABYTE {
        Err(FileProblem::TooLarge { name: name.into(), megabytes }.into())
    } else {
        Ok(())
    }
}

pub(crate) fn check_tables(name: &str, count: usize) -> Result<(), Problem> {
    let detail = || format!("it has more than {TABLES_IN_FILE} tables");
    if count > TABLES_IN_FILE {
        Err(TableProblem::Unreadable { name: name.into(), detail: detail() }.into())
    } else {
        Ok(())
    }
}

pub(crate) fn too_much() -> Problem {
    TableProblem::SqlTooMuch { rows: RESULT_ROWS, megabytes: RESULT_MEGABYTES as u64 }.into()
}
