//! A table as a backup holds it: all that the catalogue knows, and its rows as lines of JSON.

use std::io::{self, Write};

use footnote_protocol::table::{Reading, Table};
use footnote_protocol::{Problem, Result, TableProblem};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::insert::{self, Draft};
use crate::names::{ROW_ID, quoted};
use crate::{Failure, Outcome, Tables, catalogue, limits, names, odd_cells, paging, values};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Catalogued {
    #[serde(flatten)]
    pub table: Table,
    /// The sheet or table within the origin. None for a query's result.
    pub part: Option<String>,
    pub reading: Reading,
}

impl Tables {
    /// Oldest first.
    pub fn catalogued(&self) -> Result<Vec<Catalogued>> {
        self.look(|db| {
            let described = |table: Table| {
                let part = r#"SELECT part FROM "footnote:tables" WHERE name = ?"#;
                let part = db.query_row(part, [&table.name], |row| row.get(0))?;
                Ok(Catalogued { part, reading: catalogue::reading(db, &table.origin)?, table })
            };
            catalogue::list(db)?.into_iter().map(described).collect()
        })
    }

    /// Writes each row as a JSON list on a line of its own. Odd cells have their text.
    pub fn write_rows(&self, name: &str, out: impl Write) -> Result<()> {
        self.look(|db| {
            let (table, mut out) = (catalogue::find(db, name)?, io::BufWriter::with_capacity(1 << 16, out));
            let (cells, from) = (odd_cells::as_written(&table), quoted(&table.name));
            let mut statement = db.prepare(&format!("SELECT {cells} FROM {from} t ORDER BY t.{ROW_ID}"))?;
            let (mut rows, failed) = (statement.query([])?, |error: io::Error| Failure::Storage(error.to_string()));
            while let Some(row) = rows.next()? {
                let cells = (0..table.columns.len()).map(|index| row.get_ref(index).map(values::json));
                serde_json::to_writer(&mut out, &cells.collect::<rusqlite::Result<Vec<_>>>()?)?;
                out.write_all(b"\n").map_err(failed)?;
            }
            out.flush().map_err(failed)
        })
    }

    /// Stores a table from a file that anyone may have written, in place of the one of the same name.
    pub fn restore(&self, entry: Catalogued, rows: impl Iterator<Item = io::Result<Vec<Value>>>) -> Result<()> {
        let Table { name, columns, row_count, .. } = &entry.table;
        limits::check_shape(name, *row_count, columns.len(), limits::CELLS)?;
        if columns.is_empty() {
            return Err(TableProblem::Empty { name: name.clone() }.into());
        }
        self.change(|db| restore(db, entry, rows))
    }
}

fn restore(db: &Connection, entry: Catalogued, rows: impl Iterator<Item = io::Result<Vec<Value>>>) -> Outcome<()> {
    let Catalogued { table: Table { name, origin, columns, row_count, meaning, mut notes }, part, reading } = entry;
    // A name that Footnote gave may be longer than it would make one, by the number that keeps it apart.
    let plain = names::identifier(&name);
    let is_numbered =
        name.strip_prefix(&plain).is_some_and(|rest| rest.chars().all(|c| c == '_' || c.is_ascii_digit()));
    let mut name = if is_numbered { name } else { plain };
    if let Ok(old) = catalogue::find(db, &name) {
        paging::forget_orders(db, &old)?;
        insert::remove(db, &old.name)?;
        name = old.name;
    }
    let kinds: Vec<_> = columns.iter().map(|column| column.kind).collect();
    let unreadable = |detail: String| Problem::from(TableProblem::Unreadable { name: name.clone(), detail });
    let draft = Draft::new(&name, columns, row_count, |inserter| {
        for row in rows {
            let row = row.map_err(|error| unreadable(error.to_string()))?;
            if row.len() != kinds.len() {
                return Err(unreadable("its rows do not match its columns".into()).into());
            }
            row.iter().zip(&kinds).try_for_each(|(value, &kind)| values::push_json(inserter, value, kind))?;
        }
        Ok(())
    });
    let stored = insert::store(db, name.clone(), &origin, draft)?;
    let further: Vec<_> = stored.notes.iter().filter(|note| !notes.contains(note)).cloned().collect();
    notes.extend(further);
    catalogue::record(db, &Table { meaning, notes, ..stored }, part.as_deref())?;
    catalogue::set_reading(db, &origin, reading)
}
