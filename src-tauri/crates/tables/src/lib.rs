//! A session's tables: read as people save them, kept in one SQLite file, and queried with read-only SQL.

mod backup;
mod catalogue;
mod describe;
mod export;
mod insert;
pub mod limits;
mod names;
mod odd_cells;
mod paging;
pub mod postgres;
mod read;
mod sql;
mod summary;
mod upgrade;
mod values;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use footnote_protocol::table::{Column, Reading, RowRange, Table, TableFormat, TableNote};
use footnote_protocol::{FileProblem, Problem, Result, TableProblem};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

pub use crate::backup::Catalogued;
pub use crate::read::workbook::Workbook;

/// Numbers are numbers, dates are ISO 8601 text and gaps are null.
pub type Rows = Vec<Vec<serde_json::Value>>;

/// Opens a file from its start, as UTF-8. It may be called several times.
pub type Open<'a> = &'a dyn Fn() -> io::Result<Box<dyn Read>>;

/// What tables are made from.
pub enum Data<'a> {
    Delimited(&'a str),
    DelimitedFile(Open<'a>),
    /// JSON or JSON Lines.
    Json(&'a str),
    /// A table for each sheet that has one.
    Workbook(Workbook),
    /// Opened read-only. Its tables and views are copied, under their own names.
    Sqlite(&'a Path),
    /// The cells of a table on a page.
    Cells(Vec<Vec<String>>),
    Typed {
        columns: Vec<Column>,
        rows: Rows,
    },
}

/// Every call blocks and has a connection of its own, so threads and processes may share the file.
#[derive(Clone)]
pub struct Tables {
    path: PathBuf,
    after_upgrade: Option<Arc<AfterUpgrade>>,
}

type AfterUpgrade = dyn Fn(&[Table]) + Send + Sync;

impl Tables {
    /// The file is made on the first write.
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), after_upgrade: None }
    }

    /// `work` gets the tables that an older Footnote loaded, once. Only their files hold what it misread.
    pub fn after_upgrade(self, work: impl Fn(&[Table]) + Send + Sync + 'static) -> Self {
        Self { after_upgrade: Some(Arc::new(work)), ..self }
    }

    /// Replaces the tables of the same `origin`, keeping their names and meanings. A failure changes nothing.
    pub fn load(&self, name: &str, origin: &str, data: Data<'_>, reading: Reading) -> Result<Vec<Table>> {
        let mut held = Vec::new();
        let drafts = read::drafts(name, data, &mut held, reading)?;
        self.change(|db| catalogue::replace(db, origin, reading, drafts))
    }

    /// What was last passed to [`Self::load`] for `origin`.
    pub fn reading(&self, origin: &str) -> Result<Reading> {
        self.look(|db| catalogue::reading(db, origin))
    }

    /// Oldest first.
    pub fn list(&self) -> Result<Vec<Table>> {
        self.look(catalogue::list)
    }

    pub fn table(&self, name: &str) -> Result<Table> {
        self.look(|db| catalogue::find(db, name))
    }

    /// Gaps sort last in both directions, and equal rows keep their order. Odd cells have their text.
    pub fn rows(&self, name: &str, range: &RowRange) -> Result<Rows> {
        match self.look(|db| paging::page(db, name, range))? {
            Some(rows) => Ok(rows),
            None => self.change(|db| paging::sort_and_page(db, name, range)),
        }
    }

    /// The first `limit` rows of the named columns. Odd cells are gaps.
    pub fn columns(&self, name: &str, columns: &[String], limit: u64) -> Result<(Vec<Column>, Rows)> {
        self.look(|db| paging::columns(db, name, columns, limit))
    }

    /// The columns of text that a program would take for numbers, and so change, such as 007 and 1.10.
    pub fn columns_of_codes(&self, name: &str) -> Result<Vec<String>> {
        self.look(|db| {
            let table = catalogue::find(db, name)?;
            let columns = summary::of(db, &table)?.into_iter().zip(table.columns);
            Ok(columns.filter(|(summary, _)| summary.looks_like_numbers()).map(|(_, column)| column.name).collect())
        })
    }

    pub fn set_meaning(&self, name: &str, column: Option<&str>, text: &str) -> Result<Table> {
        // Asked first, so that a wrong name makes no file.
        self.table(name)?;
        self.change(|db| catalogue::set_meaning(db, name, column, text))
    }

    /// The results of queries that read the table inherit its credits and its notes on odd cells.
    pub fn add_notes(&self, name: &str, notes: &[TableNote]) -> Result<Table> {
        self.change(|db| {
            let mut table = catalogue::find(db, name)?;
            table.notes.extend_from_slice(notes);
            catalogue::update(db, table)
        })
    }

    /// What the model is told, in about `chars` characters at most.
    pub fn describe(&self, name: &str, rows: usize, chars: usize) -> Result<String> {
        self.look(|db| describe::describe(db, &catalogue::find(db, name)?, rows, chars))
    }

    /// Runs one statement that reads, and stores its result as the table `result_N`.
    pub fn query(&self, sql: &str, stop: Arc<AtomicBool>) -> Result<Table> {
        let found = self.open_to_read().and_then(|db| sql::run(db, sql, &stop));
        let draft = found.map_err(|failure| self.unreadable(failure))?;
        self.change(|db| catalogue::add_result(db, sql, draft))
    }

    /// For the user to save and open in a spreadsheet program.
    pub fn write(&self, name: &str, format: TableFormat, out: impl Write + Send) -> Result<()> {
        self.look(|db| {
            let table = catalogue::find(db, name)?;
            match format {
                TableFormat::Csv => export::spreadsheet_csv(db, &table, out),
                TableFormat::Xlsx => export::xlsx(db, &table, out),
            }
        })
    }

    /// For programs: exact values, odd cells as gaps, and no byte-order mark.
    pub fn write_plain_csv(&self, name: &str, out: impl Write) -> Result<()> {
        self.look(|db| export::plain_csv(db, &catalogue::find(db, name)?, out))
    }

    fn look<T>(&self, work: impl FnOnce(&Connection) -> Outcome<T>) -> Result<T> {
        self.open_to_read().and_then(|db| work(&db)).map_err(|failure| self.unreadable(failure))
    }

    fn change<T>(&self, work: impl FnOnce(&Connection) -> Outcome<T>) -> Result<T> {
        let done = self.open_to_write().and_then(|mut db| in_transaction(&mut db, work));
        done.map_err(|failure| {
            self.explain(failure, |path, detail| Problem::from(FileProblem::Unwritable { path, detail }))
        })
    }

    fn open_to_read(&self) -> Outcome<Connection> {
        let db = catalogue::open_to_read(&self.path)?;
        if upgrade::is_current(&db, &self.path)? {
            return Ok(db);
        }
        drop(db);
        match self.open_to_write() {
            // In a folder that is read-only or full, an older file is still read as it is.
            Ok(_) | Err(Failure::Storage(_)) => catalogue::open_to_read(&self.path),
            Err(failure) => Err(failure),
        }
    }

    fn open_to_write(&self) -> Outcome<Connection> {
        let mut db = catalogue::open_to_write(&self.path)?;
        let upgrade =
            |db: &Connection| if upgrade::is_current(db, &self.path)? { Ok(Vec::new()) } else { upgrade::run(db) };
        let older = in_transaction(&mut db, upgrade)?;
        if let Some(work) = self.after_upgrade.as_ref().filter(|_| !older.is_empty()) {
            work(&older);
        }
        Ok(db)
    }

    fn unreadable(&self, failure: Failure) -> Problem {
        self.explain(failure, |path, detail| Problem::from(FileProblem::Unreadable { path, detail }))
    }

    fn explain(&self, failure: Failure, of_file: fn(String, String) -> Problem) -> Problem {
        match failure {
            Failure::Problem(problem) => problem,
            Failure::Damage => TableProblem::Damaged { path: self.path.display().to_string() }.into(),
            Failure::Storage(detail) => of_file(self.path.display().to_string(), detail),
        }
    }
}

fn in_transaction<T>(db: &mut Connection, work: impl FnOnce(&Connection) -> Outcome<T>) -> Outcome<T> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

type Outcome<T> = std::result::Result<T, Failure>;

/// Lets `?` carry an error of the session's file up to where its path is known.
enum Failure {
    Problem(Problem),
    Damage,
    Storage(String),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Damage,
            _ => Self::Storage(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Storage(error.to_string())
    }
}
