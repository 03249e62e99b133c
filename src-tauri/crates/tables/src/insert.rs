//! Writes a table's rows into the session's file.

use footnote_protocol::table::{Column, ColumnKind, Table, TableNote};
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, Statement};

use crate::names::{column_names, quoted};
use crate::odd_cells::OddCells;
use crate::read::gaps;
use crate::summary::{self, Tally};
use crate::{Failure, Outcome};

/// Running a statement costs more than binding a value, so each takes several rows.
const VALUES_PER_STATEMENT: usize = 400;

type Fill<'a> = Box<dyn FnOnce(&mut Inserter<'_>) -> Outcome<()> + 'a>;

/// A table whose shape is known and whose rows are yet to be written.
pub struct Draft<'a> {
    /// Tells it from the other tables of its origin.
    pub part: String,
    /// What to name it after.
    pub hint: String,
    pub columns: Vec<Column>,
    pub row_count: u64,
    pub notes: Vec<TableNote>,
    fill: Fill<'a>,
}

impl<'a> Draft<'a> {
    /// `fill` pushes every value, row after row.
    pub fn new(
        hint: &str,
        mut columns: Vec<Column>,
        row_count: u64,
        fill: impl FnOnce(&mut Inserter<'_>) -> Outcome<()> + 'a,
    ) -> Self {
        let names = column_names(columns.iter().map(|column| column.name.as_str()));
        columns.iter_mut().zip(names).for_each(|(column, name)| column.name = name);
        Self { part: String::new(), hint: hint.into(), columns, row_count, notes: Vec::new(), fill: Box::new(fill) }
    }

    pub fn into_part(self, part: &str, hint: String) -> Self {
        Self { part: part.into(), hint, ..self }
    }
}

pub fn store(db: &Connection, name: String, origin: &str, draft: Draft<'_>) -> Outcome<Table> {
    let Draft { columns, row_count, mut notes, fill, .. } = draft;
    let declared: Vec<_> = columns.iter().map(|c| format!("{} {}", quoted(&c.name), affinity(c.kind))).collect();
    db.execute_batch(&format!("CREATE TABLE {} ({})", quoted(&name), declared.join(", ")))?;
    let width = columns.len();
    let batch = VALUES_PER_STATEMENT.div_ceil(width);
    let row = format!("({})", vec!["?"; width].join(","));
    // OR FAIL spares SQLite a journal for each statement. The transaction is undone as a whole.
    let insert =
        |rows| db.prepare(&format!("INSERT OR FAIL INTO {} VALUES {}", quoted(&name), vec![&*row; rows].join(",")));
    let mut inserter = Inserter {
        many: insert(batch)?,
        one: insert(1)?,
        batch,
        bound: 0,
        rows_left: row_count as usize,
        row: 1,
        position: 0,
        tallies: Tally::for_each(columns.iter().map(|column| column.kind)),
        odd_cells: OddCells::new(db, &name, width)?,
    };
    fill(&mut inserter)?;
    if inserter.rows_left > 0 {
        return Err(changed());
    }
    summary::keep(db, &name, inserter.tallies)?;
    notes.extend(inserter.odd_cells.notes(&columns));
    Ok(Table { name, origin: origin.into(), columns, row_count, meaning: String::new(), notes })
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
    many: Statement<'db>,
    one: Statement<'db>,
    batch: usize,
    bound: usize,
    rows_left: usize,
    /// Of the next value. Rows count from 1, and positions from 0.
    row: usize,
    position: usize,
    tallies: Vec<Tally>,
    odd_cells: OddCells<'db>,
}

impl Inserter<'_> {
    #[inline]
    pub fn push(&mut self, value: ValueRef<'_>) -> Outcome<()> {
        let (statement, rows) = match self.rows_left {
            0 => return Err(changed()),
            left if left >= self.batch => (&mut self.many, self.batch),
            _ => (&mut self.one, 1),
        };
        self.tallies[self.position].see(value);
        self.position += 1;
        if self.position == self.tallies.len() {
            (self.row, self.position) = (self.row + 1, 0);
        }
        self.bound += 1;
        statement.raw_bind_parameter(self.bound, ToSqlOutput::Borrowed(value))?;
        if self.bound == rows * self.tallies.len() {
            statement.raw_execute()?;
            self.bound = 0;
            self.rows_left -= rows;
        }
        Ok(())
    }

    /// For a cell with no value of its column's kind. Its text is kept, unless it only marks a gap.
    #[cold]
    pub fn push_gap(&mut self, cell: &str) -> Outcome<()> {
        if !gaps::is_gap_among_values(cell) {
            self.odd_cells.keep(self.row, self.position, cell)?;
        }
        self.push(ValueRef::Null)
    }

    pub fn push_text(&mut self, text: &str) -> Outcome<()> {
        self.push(ValueRef::Text(text.as_bytes()))
    }
}
