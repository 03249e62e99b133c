//! Copies the tables and views of a SQLite file.

use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use footnote_protocol::table::{ColumnKind, TableNote};
use footnote_protocol::{FileProblem, Problem, ReaderProblem, Result, TableProblem};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::unreadable;
use crate::insert::Draft;
use crate::sql::{self, watch::watched};
use crate::values::{self, KindSeen};
use crate::{limits, names};

struct File {
    name: String,
    db: Connection,
    deadline: Instant,
}

pub fn drafts<'a>(name: &str, path: &Path) -> Result<Vec<Draft<'a>>> {
    if !path.is_file() {
        return Err(FileProblem::Missing { path: path.display().to_string() }.into());
    }
    let (db, tables) = open(path).map_err(|error| unreadable(name, error))?;
    limits::check_tables(name, tables.len())?;
    let deadline = Instant::now() + Duration::from_secs(limits::COPY_SECONDS);
    let (file, mut bytes) = (Rc::new(File { name: name.into(), db, deadline }), 0);
    let (mut drafts, mut skipped) = (Vec::new(), Vec::new());
    for (table, is_stored) in &tables {
        match (column_names(&file, table), is_stored) {
            (Ok(names), _) => drafts.push(draft(&file, table, &names, &mut bytes)?),
            // A view or virtual table may need a function or module of the program that made the file.
            (Err(Problem::Table(TableProblem::Unreadable { detail, .. })), false) => skipped.push((table, detail)),
            (Err(problem), _) => return Err(problem),
        }
    }
    match (drafts.first_mut(), skipped.first()) {
        (None, Some((view, detail))) => return Err(unreadable(name, format!("{view}: {detail}"))),
        (Some(first), _) => first.notes.extend(skipped.into_iter().map(|(view, detail)| TableNote::ViewSkipped {
            view: names::shortened(view, 100),
            detail: names::shortened(&detail, 200),
        })),
        (None, None) => {}
    }
    Ok(drafts)
}

fn open(path: &Path) -> rusqlite::Result<(Connection, Vec<(String, bool)>)> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    sql::equip(&db)?;
    // One transaction, so that both passes see the same rows.
    db.execute_batch("PRAGMA cell_size_check = ON; BEGIN")?;
    let tables = db
        .prepare(
            r"SELECT s.name, l.type = 'table' FROM sqlite_schema s JOIN pragma_table_list l ON l.name = s.name
              WHERE s.type IN ('table', 'view') AND l.type != 'shadow' AND s.name NOT LIKE 'sqlite\_%' ESCAPE '\'
              ORDER BY s.rowid",
        )?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<rusqlite::Result<_>>()?;
    Ok((db, tables))
}

fn select_all(table: &str) -> String {
    format!("SELECT * FROM {}", names::quoted(table))
}

fn column_names(file: &File, table: &str) -> Result<Vec<String>> {
    let width = file.db.prepare(&select_all(table)).map_err(|error| file.explain(&error))?.column_count();
    // Asked of SQLite as values, since the driver panics on a name that is not UTF-8.
    let mut names = Vec::new();
    let list = format!("SELECT name FROM pragma_table_xinfo({}) WHERE hidden != 1", names::string(table));
    file.each_value(&list, |_, name| {
        names.push(values::text(name));
        Ok::<_, Problem>(())
    })?;
    if width == names.len() && width > 0 { Ok(names) } else { Err(unreadable(&file.name, "its columns are unclear")) }
}

fn draft<'a>(file: &Rc<File>, table: &str, names: &[String], bytes: &mut usize) -> Result<Draft<'a>> {
    let select = select_all(table);
    let (mut kinds, mut row_count) = (vec![KindSeen::default(); names.len()], 0);
    limits::check_shape(&file.name, 0, names.len(), limits::CELLS)?;
    file.each_value(&select, |index, value| {
        row_count += u64::from(index == 0);
        *bytes += values::size(value) - values::size(ValueRef::Null);
        kinds[index].see(value);
        limits::check_size(&file.name, *bytes, limits::TEXT_MEGABYTES)?;
        limits::check_shape(&file.name, row_count, names.len(), limits::CELLS)
    })?;
    let kinds: Vec<_> = kinds.iter().map(|seen| seen.of_most().unwrap_or(ColumnKind::Text)).collect();
    let columns = names.iter().zip(&kinds).map(|(name, &kind)| values::column(name, kind)).collect();
    let file = file.clone();
    let draft = Draft::new(table, columns, row_count, move |inserter| {
        file.each_value(&select, |index, value| values::push(inserter, value, kinds[index]))
    });
    Ok(draft.into_part(table, table.into()))
}

impl File {
    /// A view is a query that nobody has vetted, and may never end.
    fn each_value<E: From<Problem>>(
        &self,
        select: &str,
        mut visit: impl FnMut(usize, ValueRef<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let failed = |error| self.explain(&error);
        watched(&self.db, self.deadline.saturating_duration_since(Instant::now()), &AtomicBool::new(false), || {
            let mut statement = self.db.prepare(select).map_err(failed)?;
            let width = statement.column_count();
            let mut rows = statement.query([]).map_err(failed)?;
            while let Some(row) = rows.next().map_err(failed)? {
                (0..width).try_for_each(|index| visit(index, row.get_ref(index).map_err(failed)?))?;
            }
            Ok(())
        })
    }

    fn explain(&self, error: &rusqlite::Error) -> Problem {
        match error.sqlite_error_code() {
            Some(ErrorCode::OperationInterrupted) => ReaderProblem::TooSlowToRead { name: self.name.clone() }.into(),
            _ if let rusqlite::Error::SqlInputError { msg, .. } = error => unreadable(&self.name, msg),
            _ => unreadable(&self.name, error),
        }
    }
}
