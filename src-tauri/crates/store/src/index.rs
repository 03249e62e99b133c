//! The index by which sessions are searched and their activity is counted. The engine says what goes into it.

use std::collections::HashMap;

use footnote_protocol::history::{ActivityView, Tally};
use footnote_protocol::record::ItemId;
use footnote_protocol::{Result, SessionId, SnapshotId};
use jiff::Timestamp;
use rusqlite::{Row, Transaction, params};

use crate::History;

/// A batch becomes one segment, and segments are merged 16 at a time. With FTS5's defaults, each word of a long history
/// is rewritten so often that ten times the sessions take well over ten times as long.
const TUNING: &str =
    "INSERT INTO words (words, rank) VALUES ('hashsize', 33554432), ('automerge', 16), ('crisismerge', 32)";

/// A session that has changed since it was indexed.
pub struct Stale {
    pub session: SessionId,
    token: i64,
}

#[derive(Default)]
pub struct Indexed {
    /// The last item of each turn, by its first.
    pub turns: HashMap<ItemId, ItemId>,
    pub last_snapshot: SnapshotId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Title,
    Turn,
    Source,
}

impl TextKind {
    fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Turn => "turn",
            Self::Source => "source",
        }
    }
}

/// A text that a search can find.
pub struct Searchable {
    pub kind: TextKind,
    /// The turn's first item, or the snapshot.
    pub part: u32,
    /// Distinct, with spaces between them.
    pub words: String,
    pub turn: IndexedTurn,
}

#[derive(Default)]
pub struct IndexedTurn {
    pub last_item: ItemId,
    pub question: String,
    pub answer: String,
    pub uses: Vec<Use>,
}

pub struct Use {
    pub of: Used,
    pub at: Timestamp,
    pub failed: bool,
    pub ms: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

pub enum Used {
    Question,
    Tool(String),
    Model(String),
}

/// A text that holds every word that was asked for. Only a turn has a question and an answer.
pub struct Holder {
    pub session: SessionId,
    pub part: u32,
    pub question: String,
    pub answer: String,
}

impl History {
    /// In the order in which they changed.
    pub fn stale(&self) -> Result<Vec<Stale>> {
        let stale = |row: &Row<'_>| Ok(Stale { session: row.get(0)?, token: row.get(1)? });
        self.read(|db| {
            db.prepare_cached("SELECT session, token FROM unindexed ORDER BY rowid")?.query_map([], stale)?.collect()
        })
    }

    pub fn indexed(&self, session: &str) -> Result<Indexed> {
        self.read(|db| {
            let mut turns =
                db.prepare_cached("SELECT part, stamp FROM searchable WHERE session = ? AND kind = 'turn'")?;
            let last = "SELECT coalesce(max(part), 0) FROM searchable WHERE session = ? AND kind = 'source'";
            Ok(Indexed {
                turns: turns.query_map([session], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?,
                last_snapshot: db.prepare_cached(last)?.query_row([session], |row| row.get(0))?,
            })
        })
    }

    /// Nothing is written for a session that has changed again meanwhile, or is gone.
    pub fn index(&self, sessions: &[(Stale, Vec<Searchable>)]) -> Result<()> {
        self.write_derived(|db| {
            db.prepare_cached(TUNING)?.execute([])?;
            let mut written = Vec::new();
            for (Stale { session, token }, texts) in sessions {
                let mut settle = db.prepare_cached("DELETE FROM unindexed WHERE session = ? AND token = ?")?;
                if settle.execute(params![session, token])? == 1 {
                    for text in texts {
                        written.push((replace(db, session, text)?, text));
                    }
                }
            }
            // In one run: a deletion between two of these makes FTS5 write out a segment, which it must then merge.
            let mut insert = db.prepare_cached("INSERT INTO words (rowid, text) VALUES (?, ?)")?;
            for (id, Searchable { kind, words, .. }) in written {
                insert.execute(params![id, format!("_{} {words}", kind.name())])?;
            }
            Ok(())
        })
    }

    /// Shows `take` each text of this kind that has words beginning with all of `words`, the most recent first, for as
    /// long as it returns true.
    pub fn holders(&self, kind: TextKind, words: &[String], mut take: impl FnMut(Holder) -> bool) -> Result<()> {
        let quoted = words.iter().map(|word| format!(" \"{}\"*", word.replace('"', "")));
        let expression = format!("_{}{}", kind.name(), quoted.collect::<String>());
        self.read(|db| {
            let mut query = db.prepare_cached(
                "SELECT session, part, question, answer FROM words
                 CROSS JOIN searchable ON searchable.id = words.rowid CROSS JOIN sessions ON sessions.id = session
                 WHERE words MATCH ? AND NOT discarded ORDER BY words.rowid DESC",
            )?;
            let mut rows = query.query([expression])?;
            while let Some(row) = rows.next()?
                && take(Holder { session: row.get(0)?, part: row.get(1)?, question: row.get(2)?, answer: row.get(3)? })
            {
            }
            Ok(())
        })
    }

    pub fn activity(&self, since: Timestamp) -> Result<ActivityView> {
        self.read(|db| {
            // `total` cannot overflow, whatever a server claimed to have used.
            let mut query = db.prepare_cached(
                "SELECT name, count(*), total(failed), total(ms), max(ms), total(input_tokens), total(output_tokens)
                 FROM uses WHERE kind = ? AND at >= ? GROUP BY name ORDER BY 2 DESC, name",
            )?;
            let mut tallies = |kind: &str| -> rusqlite::Result<Vec<Tally>> {
                query.query_map(params![kind, since.as_millisecond()], tally)?.collect()
            };
            let questions = tallies("question")?.iter().map(|all| all.calls).sum();
            Ok(ActivityView { questions, tools: tallies("tool")?, models: tallies("model")? })
        })
    }
}

/// Writes all but its words, and returns its id.
fn replace(db: &Transaction<'_>, session: &str, text: &Searchable) -> rusqlite::Result<i64> {
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| db.prepare_cached(sql)?.execute(values);
    let (Searchable { part, turn, .. }, kind) = (text, text.kind.name());
    run("DELETE FROM searchable WHERE session = ? AND kind = ? AND part = ?", params![session, kind, part])?;
    run(
        "INSERT INTO searchable VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        params![session, kind, part, turn.last_item, turn.question, turn.answer],
    )?;
    let id = db.last_insert_rowid();
    for Use { of, at, failed, ms, input_tokens, output_tokens } in &turn.uses {
        let (kind, name) = match of {
            Used::Question => ("question", ""),
            Used::Tool(name) => ("tool", name.as_str()),
            Used::Model(name) => ("model", name.as_str()),
        };
        let [ms, input, output] =
            [ms, input_tokens, output_tokens].map(|count| i64::try_from(*count).unwrap_or(i64::MAX));
        run(
            "INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, at.as_millisecond(), kind, name, failed, ms, input, output],
        )?;
    }
    Ok(id)
}

fn tally(row: &Row<'_>) -> rusqlite::Result<Tally> {
    let count = |column| row.get::<_, f64>(column).map(|count| count as u64);
    Ok(Tally {
        name: row.get(0)?,
        calls: count(1)?,
        failures: count(2)?,
        total_ms: count(3)?,
        longest_ms: count(4)?,
        input_tokens: count(5)?,
        output_tokens: count(6)?,
    })
}
