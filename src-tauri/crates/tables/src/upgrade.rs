//! The format of the session's file, and how an older one is brought up to it.

use std::path::Path;

use footnote_protocol::table::{ColumnKind, Table, TableNote};
use footnote_protocol::{Problem, StoreProblem};
use rusqlite::{Connection, Row};

use crate::catalogue::{self, HIDDEN};
use crate::insert::{self, Draft};
use crate::names::{ROW_ID, quoted};
use crate::read::column::{Habits, Profile};
use crate::read::conversion::Conversion;
use crate::{Outcome, odd_cells, paging, summary, values};

/// SQLite's `user_version`. The files of the first release have none, which reads as 0.
const VERSION: i64 = 1;

/// Refuses the file of a newer Footnote.
pub fn is_current(db: &Connection, path: &Path) -> Outcome<bool> {
    match db.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))? {
        version if version > VERSION => {
            Err(Problem::from(StoreProblem::DatabaseNewer { path: path.display().to_string() }).into())
        }
        version => Ok(version == VERSION),
    }
}

/// Makes the catalogue, or upgrades it. Returns the tables that an older version had loaded.
pub fn run(db: &Connection) -> Outcome<Vec<Table>> {
    db.execute_batch(&[catalogue::SCHEMA, odd_cells::SCHEMA, summary::SCHEMA].concat())?;
    db.pragma_update(None, "user_version", VERSION)?;
    catalogue::loaded(db)?.into_iter().map(|table| retype(db, table)).collect()
}

/// Version 0 kept a column as text, as it was written, if one cell was odd or the cells had a unit such as kg.
fn retype(db: &Connection, table: Table) -> Outcome<Table> {
    let texts: Vec<usize> = (0..table.columns.len()).filter(|&i| table.columns[i].kind == ColumnKind::Text).collect();
    let mut profiles = vec![Profile::default(); table.columns.len()];
    if !texts.is_empty() {
        each_row(db, &table.name, |row| {
            texts.iter().try_for_each(|&index| {
                profiles[index].see(&values::text(row.get_ref(index)?), false);
                Ok(())
            })
        })?;
    }
    let named: Vec<_> = table.columns.iter().map(|column| column.name.as_str()).zip(&profiles).collect();
    let habits = Habits::of(&named, None, catalogue::reading(db, &table.origin)?);
    let (mut columns, mut notes) = (table.columns.clone(), table.notes.clone());
    let mut conversions: Vec<Option<Conversion>> = columns.iter().map(|_| None).collect();
    for index in texts {
        let (column, mut new_notes) = (&mut columns[index], Vec::new());
        let (decided, conversion) = profiles[index].decide(&column.name, &habits, &mut new_notes);
        let count_before = notes.len();
        let kept_as_text =
            |note: &TableNote| matches!(note, TableNote::MixedColumn { column: c, .. } if *c == column.name);
        notes.retain(|note| decided.kind == ColumnKind::Text || !kept_as_text(note));
        // Any other text, such as digits in a column that a database declares as text, was meant to stay so.
        if notes.len() < count_before || decided.unit.is_some() {
            (column.kind, column.unit, conversions[index]) = (decided.kind, decided.unit, Some(conversion));
            notes.extend(new_notes);
        }
    }
    if conversions.iter().all(Option::is_none) {
        return Ok(table);
    }
    let aside = format!("{HIDDEN}aside");
    paging::forget_orders(db, &table)?;
    db.execute_batch(&format!("ALTER TABLE {} RENAME TO {}", quoted(&table.name), quoted(&aside)))?;
    let mut draft = Draft::new(&table.name, columns, table.row_count, |inserter| {
        each_row(db, &aside, |row| {
            conversions.iter().enumerate().try_for_each(|(index, conversion)| match conversion {
                Some(conversion) => conversion.push(&values::text(row.get_ref(index)?), false, inserter),
                None => inserter.push(row.get_ref(index)?),
            })
        })
    });
    draft.notes = notes;
    let stored = insert::store(db, table.name, &table.origin, draft)?;
    db.execute_batch(&format!("DROP TABLE {}", quoted(&aside)))?;
    catalogue::update(db, Table { meaning: table.meaning, ..stored })
}

fn each_row(db: &Connection, table: &str, mut visit: impl FnMut(&Row<'_>) -> Outcome<()>) -> Outcome<()> {
    let mut statement = db.prepare(&format!("SELECT * FROM {} ORDER BY {ROW_ID}", quoted(table)))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        visit(row)?;
    }
    Ok(())
}
