//! The session's file, and what it records about each table.

use std::path::Path;
use std::time::Duration;

use footnote_protocol::table::{Reading, Table};
use footnote_protocol::{Problem, TableProblem};
use rusqlite::{Connection, OpenFlags, OptionalExtension, params};

use crate::insert::{self, Draft};
use crate::names::{self, Taken};
use crate::{Outcome, paging, upgrade};

/// Starts the names of our own tables. No loaded table's name has a colon.
pub const HIDDEN: &str = "footnote:";

/// `part` is the sheet or table within the origin, and null for a query's result.
pub const SCHEMA: &str = r#"
    CREATE TABLE IF NOT EXISTS "footnote:tables" (name TEXT PRIMARY KEY, origin TEXT NOT NULL, part TEXT, json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS "footnote:readings" (origin TEXT PRIMARY KEY, json TEXT NOT NULL);"#;

/// Long enough for another process to store the largest table.
const PATIENCE: Duration = Duration::from_secs(120);
const FLAGS: OpenFlags = OpenFlags::SQLITE_OPEN_READ_WRITE.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);

/// One unchanging view of the file, or an empty catalogue if nothing has been written.
pub fn open_to_read(path: &Path) -> Outcome<Connection> {
    if path.exists() {
        // Not opened read-only, for such a connection cannot undo a write that a crash cut off.
        let db = Connection::open_with_flags(path, FLAGS)?;
        db.busy_timeout(PATIENCE)?;
        db.execute_batch("PRAGMA query_only = ON; BEGIN")?;
        if exists(&db, "footnote:tables")? {
            return Ok(db);
        }
    }
    let db = Connection::open_in_memory()?;
    upgrade::run(&db)?;
    db.execute_batch("PRAGMA query_only = ON; BEGIN")?;
    Ok(db)
}

pub fn open_to_write(path: &Path) -> Outcome<Connection> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Problem::unwritable(folder, &error))?;
    }
    let db = Connection::open_with_flags(path, FLAGS | OpenFlags::SQLITE_OPEN_CREATE)?;
    db.busy_timeout(PATIENCE)?;
    // The file keeps SQLite's usual journal, since a write-ahead log would write each row twice.
    db.execute_batch("PRAGMA page_size = 16384")?;
    Ok(db)
}

pub fn exists(db: &Connection, name: &str) -> Outcome<bool> {
    Ok(db.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?")?.exists([name])?)
}

pub fn list(db: &Connection) -> Outcome<Vec<Table>> {
    tables_where(db, "true")
}

/// The tables that are not the results of queries.
pub fn loaded(db: &Connection) -> Outcome<Vec<Table>> {
    tables_where(db, "part NOTNULL")
}

fn tables_where(db: &Connection, condition: &str) -> Outcome<Vec<Table>> {
    let mut statement =
        db.prepare(&format!(r#"SELECT json FROM "footnote:tables" WHERE {condition} ORDER BY rowid"#))?;
    statement.query_map([], |row| row.get::<_, String>(0))?.map(|json| Ok(serde_json::from_str(&json?)?)).collect()
}

pub fn find(db: &Connection, name: &str) -> Outcome<Table> {
    let tables = list(db)?;
    tables.iter().find(|table| names::same(&table.name, name)).cloned().ok_or_else(|| {
        let known = listed(tables.iter().map(|table| table.name.as_str()));
        Problem::from(TableProblem::NoSuchTable { name: name.into(), known }).into()
    })
}

pub fn position(table: &Table, column: &str) -> Result<usize, Problem> {
    table.columns.iter().position(|known| names::same(&known.name, column)).ok_or_else(|| no_column(table, column))
}

pub fn no_column(table: &Table, column: &str) -> Problem {
    TableProblem::NoSuchColumn {
        name: column.into(),
        known: listed(table.columns.iter().map(|known| known.name.as_str())),
    }
    .into()
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.collect();
    if names.is_empty() { "—".into() } else { names::shortened(&names.join(", "), 4_000) }
}

pub fn reading(db: &Connection, origin: &str) -> Outcome<Reading> {
    let sql = r#"SELECT json FROM "footnote:readings" WHERE origin = ?"#;
    let json: Option<String> = db.query_row(sql, [origin], |row| row.get(0)).optional()?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
}

pub fn set_meaning(db: &Connection, name: &str, column: Option<&str>, text: &str) -> Outcome<Table> {
    let mut table = find(db, name)?;
    match column.map(|column| position(&table, column)).transpose()? {
        Some(index) => table.columns[index].meaning = text.trim().into(),
        None => table.meaning = text.trim().into(),
    }
    update(db, table)
}

pub fn update(db: &Connection, table: Table) -> Outcome<Table> {
    let sql = r#"UPDATE "footnote:tables" SET json = ? WHERE name = ?"#;
    db.execute(sql, [&serde_json::to_string(&table)?, &table.name])?;
    Ok(table)
}

pub fn replace(db: &Connection, origin: &str, reading: Reading, drafts: Vec<Draft<'_>>) -> Outcome<Vec<Table>> {
    let mut earlier = parts_of(db, origin)?;
    for (_, table) in &earlier {
        paging::forget_orders(db, table)?;
        insert::remove(db, &table.name)?;
    }
    // A workbook's only sheet is the same table under any title.
    if let ([(part, _)], [draft]) = (earlier.as_mut_slice(), drafts.as_slice()) {
        part.clone_from(&draft.part);
    }
    let mut taken = Taken::default();
    for table in list(db)? {
        taken.reserve(&table.name);
    }
    let mut tables = Vec::new();
    for mut draft in drafts {
        let before = earlier.iter().position(|(part, _)| *part == draft.part).map(|index| earlier.remove(index).1);
        let name =
            before.as_ref().map_or_else(|| taken.claim(&names::identifier(&draft.hint)), |before| before.name.clone());
        let part = std::mem::take(&mut draft.part);
        let mut table = insert::store(db, name, origin, draft)?;
        if let Some(before) = before {
            for column in &mut table.columns {
                let was = position(&before, &column.name).map(|index| &before.columns[index].meaning);
                if let Some(meaning) = was.ok().filter(|meaning| !meaning.is_empty()) {
                    column.meaning.clone_from(meaning);
                }
            }
            table.meaning = before.meaning;
        }
        record(db, &table, Some(&part))?;
        tables.push(table);
    }
    for (_, gone) in earlier {
        db.execute(r#"DELETE FROM "footnote:tables" WHERE name = ?"#, [gone.name])?;
    }
    set_reading(db, origin, reading).map(|()| tables)
}

pub fn set_reading(db: &Connection, origin: &str, reading: Reading) -> Outcome<()> {
    db.execute(r#"REPLACE INTO "footnote:readings" VALUES (?, ?)"#, [origin, &serde_json::to_string(&reading)?])?;
    Ok(())
}

fn parts_of(db: &Connection, origin: &str) -> Outcome<Vec<(String, Table)>> {
    let mut statement = db.prepare(r#"SELECT part, json FROM "footnote:tables" WHERE origin = ? AND part NOTNULL"#)?;
    let parts = statement.query_map([origin], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
    parts.map(|found| Ok(found.map(|(part, json)| serde_json::from_str(&json).map(|table| (part, table)))??)).collect()
}

pub fn add_result(db: &Connection, sql: &str, draft: Draft<'_>) -> Outcome<Table> {
    let tables = list(db)?;
    let name = |number: usize| format!("result_{number}");
    let is_free = |number: &usize| !tables.iter().any(|table| names::same(&table.name, &name(*number)));
    let number = (1..=tables.len()).find(is_free).unwrap_or(tables.len() + 1);
    let table = insert::store(db, name(number), sql, draft)?;
    record(db, &table, None)?;
    Ok(table)
}

pub fn record(db: &Connection, table: &Table, part: Option<&str>) -> Outcome<()> {
    db.execute(
        r#"INSERT INTO "footnote:tables" VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT (name) DO UPDATE SET origin = ?2, part = ?3, json = ?4"#,
        params![table.name, table.origin, part, serde_json::to_string(table)?],
    )?;
    Ok(())
}
