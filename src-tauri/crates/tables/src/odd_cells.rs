//! Cells that hold no value of their column's kind, such as "TBD" among amounts.
//!
//! In the table they are gaps, so no query can take them for numbers. Their text is kept beside it.

use footnote_protocol::table::{Column, Table, TableNote};
use rusqlite::{Connection, Statement, params};

use crate::Outcome;
use crate::names::{ROW_ID, one_line, quoted, shortened, string};

pub const TABLE: &str = "footnote:odd_cells";

/// `position` counts the columns from 0.
pub const SCHEMA: &str = r#"CREATE TABLE "footnote:odd_cells" (
    name TEXT NOT NULL, row INTEGER NOT NULL, position INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (name, row, position)) WITHOUT ROWID;"#;

/// A note quotes this many different texts.
const QUOTED: usize = 5;

pub struct OddCells<'db> {
    table: String,
    insert: Statement<'db>,
    /// For each column, how many there are and the first texts.
    found: Vec<(u64, Vec<String>)>,
}

impl<'db> OddCells<'db> {
    pub fn new(db: &'db Connection, table: &str, width: usize) -> Outcome<Self> {
        let insert = db.prepare(r#"INSERT INTO "footnote:odd_cells" VALUES (?, ?, ?, ?)"#)?;
        Ok(Self { table: table.into(), insert, found: vec![(0, Vec::new()); width] })
    }

    pub fn keep(&mut self, row: u64, position: usize, text: &str) -> Outcome<()> {
        self.insert.execute(params![self.table, row as i64, position as i64, text])?;
        let (count, texts) = &mut self.found[position];
        *count += 1;
        if texts.len() <= QUOTED {
            let text = format!("“{}”", one_line(&shortened(text, 40)));
            texts.extend((!texts.contains(&text)).then_some(text));
        }
        Ok(())
    }

    pub fn notes(self, columns: &[Column]) -> Vec<TableNote> {
        let note = |(column, (count, mut texts)): (&Column, (u64, Vec<String>))| {
            if let Some(further) = texts.get_mut(QUOTED) {
                *further = "…".into();
            }
            let (table, cells) = (self.table.clone(), texts.join(", "));
            TableNote::OddCells { table, column: column.name.clone(), kind: column.kind, count, cells }
        };
        columns.iter().zip(self.found).filter(|(_, (count, _))| *count > 0).map(note).collect()
    }
}

pub fn forget(db: &Connection, table: &str) -> Outcome<()> {
    db.execute(r#"DELETE FROM "footnote:odd_cells" WHERE name = ?"#, [table])?;
    Ok(())
}

/// What a SELECT from the table, under the alias `t`, lists to get every cell with the odd ones' text in place.
pub fn as_written(table: &Table) -> String {
    let cell = |(position, column): (usize, &Column)| {
        let value = format!("t.{}", quoted(&column.name));
        text_of(table, position, "t").map_or(value.clone(), |text| format!("coalesce({value}, {text})"))
    };
    table.columns.iter().enumerate().map(cell).collect::<Vec<_>>().join(", ")
}

/// SQL for the text of a row's odd cell, where the query calls the table `alias`. None if the column has no odd cell.
pub fn text_of(table: &Table, position: usize, alias: &str) -> Option<String> {
    let column = &table.columns[position].name;
    let is_own = |note: &TableNote| matches!(note, TableNote::OddCells { table: t, column: c, .. } if *t == table.name && c == column);
    table.notes.iter().any(is_own).then(|| {
        let (from, name, row) = (quoted(TABLE), string(&table.name), format!("{}.{ROW_ID}", quoted(alias)));
        format!("(SELECT text FROM {from} WHERE name = {name} AND row = {row} AND position = {position})")
    })
}
