//! Runs a statement that nobody has vetted. SQLite's authorizer decides what it may do, and the review keeps its
//! numbers right.

mod guards;
mod maths;
mod ordering;
mod review;
mod statistics;
pub mod watch;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use footnote_protocol::table::{Column, ColumnKind, Table, TableNote};
use footnote_protocol::{Problem, TableProblem};
use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, ErrorCode, Statement};

use crate::catalogue::{self, HIDDEN};
use crate::insert::Draft;
use crate::limits::{self, MEGABYTE};
use crate::values::{self, KindSeen};
use crate::{Outcome, describe, names, odd_cells};

/// SQLite has one heap limit for the whole process, so it is set far above what honest work needs.
const HEAP_BYTES: usize = 1_000 * MEGABYTE;
const VALUE_BYTES: i32 = 16_000_000;

pub fn run(mut db: Connection, sql: &str, stop: &Arc<AtomicBool>) -> Outcome<Draft<'static>> {
    let tables = catalogue::list(&db)?;
    let ((reads, columns_read), (refusals, refused)) = (mpsc::channel(), mpsc::channel());
    guards::register(&db, &refusals)?;
    let tried_to_write = confine(&mut db, reads)?;
    let found = watch::watched(&db, Duration::from_secs(limits::QUERY_SECONDS), stop, || collect(&db, sql, &tables));
    if stop.load(Ordering::Relaxed) {
        return Err(Problem::Stopped.into());
    }
    let (columns, cells) = found.map_err(|refusal| match refusal {
        Refusal::Problem(problem) => problem,
        Refusal::Sqlite(_) if tried_to_write.load(Ordering::Relaxed) => Problem::from(TableProblem::SqlReadOnly),
        Refusal::Sqlite(error) => refused.try_recv().unwrap_or_else(|_| explain(error, &tables)),
    })?;
    let kinds: Vec<_> = columns.iter().map(|column| column.kind).collect();
    let (row_count, stop) = ((cells.len() / kinds.len()) as u64, stop.clone());
    let mut draft = Draft::new("result", columns, row_count, move |inserter| {
        for (value, &kind) in cells.iter().zip(kinds.iter().cycle()) {
            if stop.load(Ordering::Relaxed) {
                return Err(Problem::Stopped.into());
            }
            values::push(inserter, value.into(), kind)?;
        }
        Ok(())
    });
    draft.notes = inherited_notes(&tables, &columns_read.try_iter().collect());
    Ok(draft)
}

/// A result credits the providers of the tables that it read, and names the odd cells of the columns that it read.
fn inherited_notes(tables: &[Table], read: &BTreeSet<(String, String)>) -> Vec<TableNote> {
    let mut notes = Vec::new();
    for table in tables {
        let columns = read.iter().filter(|(name, _)| names::same(name, &table.name));
        let columns: Vec<String> = columns.map(|(_, column)| column.clone()).collect();
        if columns.is_empty() {
            continue;
        }
        let credits = table.providers().map(|provider| TableNote::Credit { provider: provider.into() });
        for note in table.odd_cell_notes(&columns).cloned().chain(credits) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}

/// The limits and functions for any SQL that is not ours, such as a view in an attached file.
pub fn equip(db: &Connection) -> rusqlite::Result<()> {
    db.execute_batch(&format!("PRAGMA hard_heap_limit = {HEAP_BYTES}"))?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    db.set_limit(Limit::SQLITE_LIMIT_LENGTH, VALUE_BYTES)?;
    db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    maths::register(db)?;
    statistics::register(db)
}

/// Returns a flag that is raised when a statement asks to do more than read. `reads` gets each table and column.
fn confine(db: &mut Connection, reads: mpsc::Sender<(String, String)>) -> rusqlite::Result<Arc<AtomicBool>> {
    equip(db)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    db.set_limit(Limit::SQLITE_LIMIT_COLUMN, limits::COLUMNS as i32)?;
    // The first use of a table-valued function looks like a change of schema to the authorizer.
    db.prepare("SELECT 1 FROM json_each('[]'), json_tree('[]'), pragma_table_info('')")?;
    let tried_to_write = Arc::new(AtomicBool::new(false));
    let flag = tried_to_write.clone();
    db.authorizer(Some(move |context: AuthContext<'_>| {
        let is_allowed = match context.action {
            AuthAction::Select | AuthAction::Recursive => true,
            AuthAction::Read { table_name, column_name } => {
                !is_hidden(table_name) && reads.send((table_name.into(), column_name.into())).is_ok()
            }
            AuthAction::Function { function_name } => !matches!(function_name, "load_extension" | "fts3_tokenizer"),
            AuthAction::Pragma { pragma_name, pragma_value: Some(table) }
                if pragma_name.eq_ignore_ascii_case("table_info") =>
            {
                !is_hidden(table)
            }
            _ => {
                flag.store(true, Ordering::Relaxed);
                false
            }
        };
        if is_allowed { Authorization::Allow } else { Authorization::Deny }
    }))?;
    Ok(tried_to_write)
}

fn is_hidden(table: &str) -> bool {
    let table = table.to_ascii_lowercase();
    (table.starts_with(HIDDEN) && table != odd_cells::TABLE)
        || (names::is_sqlites_own(&table) && table != "pragma_table_info")
}

enum Refusal {
    Problem(Problem),
    Sqlite(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Sqlite(error)
    }
}

fn collect(db: &Connection, sql: &str, tables: &[Table]) -> Result<(Vec<Column>, Vec<Value>), Refusal> {
    // The query as it was written gives the errors and the names of the columns.
    let written = db.prepare(sql)?;
    let width = written.column_count();
    if width == 0 || !written.readonly() {
        return Err(Refusal::Problem(Problem::from(TableProblem::SqlReadOnly)));
    }
    let mut columns = declared_columns(&written, tables);
    let reviewed = review::review(db, sql, tables).map_err(Refusal::Problem)?;
    if let Some(units) = reviewed.units.filter(|units| units.len() == width) {
        columns.iter_mut().zip(units).for_each(|(column, unit)| column.unit = unit);
    }
    let mut statement = db.prepare(&reviewed.sql)?;
    let (mut cells, mut kinds, mut bytes) = (Vec::new(), vec![KindSeen::default(); width], 0);
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        for (index, kind) in kinds.iter_mut().enumerate() {
            let value = row.get_ref(index)?;
            bytes += values::size(value);
            if bytes > limits::RESULT_MEGABYTES * MEGABYTE || cells.len() >= limits::RESULT_ROWS as usize * width {
                return Err(Refusal::Problem(limits::too_much()));
            }
            kind.see(value);
            cells.push(match value {
                ValueRef::Null => Value::Null,
                ValueRef::Integer(number) => Value::Integer(number),
                ValueRef::Real(number) => Value::Real(number),
                ValueRef::Text(_) | ValueRef::Blob(_) => Value::Text(values::text(value)),
            });
        }
    }
    columns.iter_mut().zip(kinds).for_each(|(column, seen)| column.kind = seen.of_all().unwrap_or(column.kind));
    Ok((columns, cells))
}

/// A column that passes through keeps its unit and meaning, and its kind if no value tells.
fn declared_columns(statement: &Statement<'_>, tables: &[Table]) -> Vec<Column> {
    let columns = statement.columns_with_metadata().map(|found| {
        let table = tables.iter().find(|table| Some(table.name.as_str()) == found.table_name());
        let source = table.and_then(|t| t.columns.iter().find(|c| Some(c.name.as_str()) == found.origin_name()));
        match source {
            Some(source) => Column { name: found.name().into(), ..source.clone() },
            None => values::column(found.name(), ColumnKind::Text),
        }
    });
    columns.collect()
}

fn explain(error: Error, tables: &[Table]) -> Problem {
    let detail = match (error.sqlite_error_code(), error) {
        (_, Error::MultipleStatement) | (Some(ErrorCode::ReadOnly), _) => {
            return Problem::from(TableProblem::SqlReadOnly);
        }
        (Some(ErrorCode::OperationInterrupted), _) => {
            return Problem::from(TableProblem::SqlTimedOut { seconds: limits::QUERY_SECONDS });
        }
        (Some(ErrorCode::OutOfMemory | ErrorCode::TooBig), _) => return limits::too_much(),
        (_, Error::SqlInputError { msg, .. }) => msg,
        (_, other) => other.to_string(),
    };
    if detail == statistics::TOO_MANY_VALUES {
        return limits::too_much();
    }
    TableProblem::SqlFailed { detail: names::shortened(&detail, 500), schema: describe::schema(tables) }.into()
}
