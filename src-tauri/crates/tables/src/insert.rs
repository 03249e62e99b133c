//! Writes a table's rows into the session's file.

use footnote_protocol::table::{Column, ColumnKind, Table, TableNote};
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, Statement};

use crate::names::{ROW_ID, column_names, quoted};
use crate::odd_cells::{self, OddCells};
use crate::read::gaps;
use crate::summary::{self, Tally};
use crate::{Failure, Outcome, limits};

/// Running a statement costs more than binding a value, so each takes several rows. With more values than
/// these, SQLite runs out of its quick memory for small things.
const VALUES_PER_STATEMENT: usize = 90;

type Fill<'a> = Box<dyn FnOnce(&mut Inserter<'_>) -> Outcome<Filled<'a>> + 'a>;

pub enum Filled<'a> {
    /// With the notes that only the rows could show.
    Rightly(Vec<TableNote>),
    /// The columns were a wrong guess, and this is to be stored in its place.
    Wrongly(Draft<'a>),
}

/// A table whose shape is known and whose rows are yet to be written.
pub struct Draft<'a> {
    /// Tells it from the other tables of its origin.
    pub part: String,
    /// What to name it after.
    pub hint: String,
    pub columns: Vec<Column>,
    /// None if it is not known yet.
    row_count: Option<u64>,
    pub notes: Vec<TableNote>,
    fill: Fill<'a>,
}

impl<'a> Draft<'a> {
    /// `fill` pushes every value, row after row.
    pub fn new(
        hint: &str,
        columns: Vec<Column>,
        row_count: u64,
        fill: impl FnOnce(&mut Inserter<'_>) -> Outcome<()> + 'a,
    ) -> Self {
        let draft = Self::guessed(hint, columns, |inserter| fill(inserter).map(|()| Filled::Rightly(Vec::new())));
        Self { row_count: Some(row_count), ..draft }
    }

    /// The same, where `fill` also finds out whether the columns are right.
    pub fn guessed(
        hint: &str,
        mut columns: Vec<Column>,
        fill: impl FnOnce(&mut Inserter<'_>) -> Outcome<Filled<'a>> + 'a,
    ) -> Self {
        let names = column_names(columns.iter().map(|column| column.name.as_str()));
        columns.iter_mut().zip(names).for_each(|(column, name)| column.name = name);
        Self {
            part: String::new(),
            hint: hint.into(),
            columns,
            row_count: None,
            notes: Vec::new(),
            fill: Box::new(fill),
        }
    }

    pub fn into_part(self, part: &str, hint: String) -> Self {
        Self { part: part.into(), hint, ..self }
    }
}

pub fn store(db: &Connection, name: String, origin: &str, draft: Draft<'_>) -> Outcome<Table> {
    let Draft { columns, row_count, mut notes, fill, .. } = draft;
    let declared: Vec<_> = columns.iter().map(|c| format!("{} {}", quoted(&c.name), affinity(c.kind))).collect();
    db.execute_batch(&format!("CREATE TABLE {} ({})", quoted(&name), declared.join(", ")))?;
    let mut inserter = Inserter::new(db, &name, &columns, row_count.unwrap_or(limits::ROWS))?;
    match fill(&mut inserter)? {
        Filled::Rightly(more) => notes.extend(more),
        Filled::Wrongly(draft) => {
            drop(inserter);
            remove(db, &name)?;
            return store(db, name, origin, draft);
        }
    }
    let stored = inserter.rows;
    if row_count.is_some_and(|expected| expected != stored) {
        return Err(changed());
    }
    inserter.flush()?;
    db.execute_batch(&format!("DELETE FROM {} WHERE {ROW_ID} > {stored}", quoted(&name)))?;
    summary::keep(db, &name, inserter.tallies)?;
    notes.extend(inserter.odd_cells.notes(&columns));
    Ok(Table { name, origin: origin.into(), columns, row_count: stored, meaning: String::new(), notes })
}

/// Undoes [`store`].
pub fn remove(db: &Connection, name: &str) -> Outcome<()> {
    odd_cells::forget(db, name)?;
    summary::forget(db, name)?;
    Ok(db.execute_batch(&format!("DROP TABLE {}", quoted(name)))?)
}

fn affinity(kind: ColumnKind) -> &'static str {
    match kind {
        ColumnKind::Integer => "INTEGER",
        ColumnKind::Real => "REAL",
        ColumnKind::Text | ColumnKind::Date | ColumnKind::DateTime => "TEXT",
    }
}

fn changed() -> Failure {
    Failure::Storage("the rows changed while they were being read".into())
}

pub struct Inserter<'db> {
    statement: Statement<'db>,
    /// How many values the statement takes, and how many it has.
    takes: usize,
    bound: usize,
    /// The rows that are complete.
    rows: u64,
    most_rows: u64,
    /// The column of the next value, from 0.
    position: usize,
    tallies: Vec<Tally>,
    odd_cells: OddCells<'db>,
}

impl<'db> Inserter<'db> {
    fn new(db: &'db Connection, table: &str, columns: &[Column], most_rows: u64) -> Outcome<Self> {
        let (width, batch) = (columns.len(), VALUES_PER_STATEMENT.div_ceil(columns.len()));
        let rows = vec![format!("({})", vec!["?"; width].join(",")); batch].join(",");
        Ok(Self {
            // OR FAIL spares SQLite a journal for each statement. The transaction is undone as a whole.
            statement: db.prepare(&format!("INSERT OR FAIL INTO {} VALUES {rows}", quoted(table)))?,
            takes: width * batch,
            bound: 0,
            rows: 0,
            most_rows,
            position: 0,
            tallies: Tally::for_each(columns.iter().map(|column| column.kind)),
            odd_cells: OddCells::new(db, table, width)?,
        })
    }

    #[inline(always)]
    pub fn push(&mut self, value: ValueRef<'_>) -> Outcome<()> {
        self.tallies[self.position].see(value);
        self.position += 1;
        if self.position == self.tallies.len() {
            (self.rows, self.position) = (self.rows + 1, 0);
        }
        self.bound += 1;
        self.statement.raw_bind_parameter(self.bound, ToSqlOutput::Borrowed(value))?;
        if self.bound == self.takes { self.flush() } else { Ok(()) }
    }

    /// The last time, this stores rows beyond the real ones, which [`store`] then deletes.
    fn flush(&mut self) -> Outcome<()> {
        if self.rows > self.most_rows {
            return Err(changed());
        }
        if std::mem::take(&mut self.bound) > 0 {
            self.statement.raw_execute()?;
        }
        Ok(())
    }

    /// For a cell with no value of its column's kind. Its text is kept, unless it only marks a gap.
    #[cold]
    pub fn push_gap(&mut self, cell: &str) -> Outcome<()> {
        if !gaps::is_gap_among_values(cell) {
            self.odd_cells.keep(self.rows + 1, self.position, cell)?;
        }
        self.push(ValueRef::Null)
    }

    #[inline]
    pub fn push_text(&mut self, text: &str) -> Outcome<()> {
        self.push(ValueRef::Text(text.as_bytes()))
    }
}
