//! Each column's gaps, range and frequent values. They are gathered as the rows are stored, since asking SQLite
//! afterwards would take longer than storing them.

use foldhash::HashMap;
use footnote_protocol::table::{ColumnKind, Table};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::names::{quoted, shortened};
use crate::{Outcome, catalogue, limits, values};

pub const SCHEMA: &str = r#"CREATE TABLE "footnote:summaries" (name TEXT PRIMARY KEY, json TEXT NOT NULL);"#;

const FREQUENT_VALUES: usize = 8;
const LONGEST_VALUE: usize = 100;
/// The different texts of all of a table's columns are counted within this much memory.
const COUNTING_BYTES: usize = 8 * limits::MEGABYTE;
const BYTES_FOR_A_COUNT: usize = 64;

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub gaps: u64,
    /// Of numbers or dates.
    pub range: Option<[Value; 2]>,
    /// How many different texts were counted.
    pub distinct: usize,
    /// There were too many to count them all, so `frequent` holds only examples.
    pub has_more: bool,
    pub frequent: Vec<(String, u64)>,
}

impl Summary {
    pub fn looks_like_numbers(&self) -> bool {
        !self.frequent.is_empty() && self.frequent.iter().all(|(text, _)| values::plain_number(text).is_some())
    }
}

pub struct Tally {
    kind: ColumnKind,
    gaps: u64,
    wholes: (i64, i64),
    reals: (f64, f64),
    moments: (Vec<u8>, Vec<u8>),
    counts: HashMap<Box<[u8]>, u64>,
    /// None once it has run out.
    room: Option<usize>,
}

impl Tally {
    pub fn for_each(kinds: impl ExactSizeIterator<Item = ColumnKind>) -> Vec<Self> {
        let room = Some(COUNTING_BYTES / kinds.len().max(1));
        let (wholes, reals) = ((i64::MAX, i64::MIN), (f64::INFINITY, f64::NEG_INFINITY));
        let tally =
            |kind| Self { kind, gaps: 0, wholes, reals, moments: Default::default(), counts: HashMap::default(), room };
        kinds.map(tally).collect()
    }

    #[inline(always)]
    pub fn see(&mut self, value: ValueRef<'_>) {
        match value {
            ValueRef::Null => self.gaps += 1,
            ValueRef::Text(text) | ValueRef::Blob(text) if self.kind == ColumnKind::Text => self.count(text),
            _ if self.kind == ColumnKind::Text => self.count(values::text(value).as_bytes()),
            ValueRef::Integer(number) => self.wholes = (self.wholes.0.min(number), self.wholes.1.max(number)),
            ValueRef::Real(number) => self.reals = (self.reals.0.min(number), self.reals.1.max(number)),
            ValueRef::Text(moment) | ValueRef::Blob(moment) => {
                let (first, last) = &mut self.moments;
                if first.is_empty() || moment.iter().lt(first.iter()) {
                    moment.clone_into(first);
                }
                if moment.iter().gt(last.iter()) {
                    moment.clone_into(last);
                }
            }
        }
    }

    #[inline]
    fn count(&mut self, text: &[u8]) {
        let Some(room) = self.room else { return };
        if let Some(count) = self.counts.get_mut(text) {
            *count += 1;
            return;
        }
        self.counts.insert(text.into(), 1);
        self.room = room.checked_sub(text.len() + BYTES_FOR_A_COUNT);
    }

    fn summary(self) -> Summary {
        let text = |bytes: &[u8]| shortened(&String::from_utf8_lossy(bytes), LONGEST_VALUE);
        let (wholes, reals) = (self.wholes.0 <= self.wholes.1, self.reals.0 <= self.reals.1);
        let range = match (wholes, reals) {
            (true, false) => Some([self.wholes.0.into(), self.wholes.1.into()]),
            (_, true) => {
                Some([self.reals.0.min(self.wholes.0 as f64).into(), self.reals.1.max(self.wholes.1 as f64).into()])
            }
            _ => (!self.moments.0.is_empty()).then(|| [text(&self.moments.0).into(), text(&self.moments.1).into()]),
        };
        let mut counts: Vec<_> = self.counts.into_iter().collect();
        counts.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        let frequent = counts.iter().take(FREQUENT_VALUES).map(|(value, count)| (text(value), *count)).collect();
        Summary { gaps: self.gaps, range, distinct: counts.len(), has_more: self.room.is_none(), frequent }
    }
}

pub fn keep(db: &Connection, table: &str, tallies: Vec<Tally>) -> Outcome<()> {
    let json = serde_json::to_string(&tallies.into_iter().map(Tally::summary).collect::<Vec<_>>())?;
    db.execute(r#"REPLACE INTO "footnote:summaries" VALUES (?, ?)"#, [table, &json])?;
    Ok(())
}

pub fn forget(db: &Connection, table: &str) -> Outcome<()> {
    db.execute(r#"DELETE FROM "footnote:summaries" WHERE name = ?"#, [table])?;
    Ok(())
}

/// A table from before the format had a version has none stored, and is read through.
pub fn of(db: &Connection, table: &Table) -> Outcome<Vec<Summary>> {
    if catalogue::exists(db, "footnote:summaries")? {
        let sql = r#"SELECT json FROM "footnote:summaries" WHERE name = ?"#;
        if let Some(json) = db.query_row(sql, [&table.name], |row| row.get::<_, String>(0)).optional()? {
            return Ok(serde_json::from_str(&json)?);
        }
    }
    let mut tallies = Tally::for_each(table.columns.iter().map(|column| column.kind));
    let mut statement = db.prepare(&format!("SELECT * FROM {}", quoted(&table.name)))?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        for (index, tally) in tallies.iter_mut().enumerate() {
            tally.see(row.get_ref(index)?);
        }
    }
    Ok(tallies.into_iter().map(Tally::summary).collect())
}
