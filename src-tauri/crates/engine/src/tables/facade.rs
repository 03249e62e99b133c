//! What the front ends ask of a session's tables.

use std::path::Path;

use footnote_protocol::table::{Reading, RowRange, Table, TableFormat};
use footnote_protocol::{Problem, Result};
use serde_json::Value;

use super::SessionTables;
use crate::{Engine, blocking};

const ROWS_AT_A_TIME: u64 = 1000;
const MEANING_CHARS: usize = 1000;

impl Engine {
    async fn with_tables<T: Send + 'static>(
        &self,
        session: &str,
        work: impl FnOnce(SessionTables) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let tables = SessionTables::of(&self.history, session)?;
        blocking(move || work(tables)).await
    }

    pub async fn tables(&self, session: &str) -> Result<Vec<Table>> {
        self.with_tables(session, |tables| tables.store.list()).await
    }

    pub async fn rows(&self, session: &str, name: String, range: RowRange) -> Result<Vec<Vec<Value>>> {
        let range = RowRange { limit: range.limit.min(ROWS_AT_A_TIME), ..range };
        self.with_tables(session, move |tables| tables.store.rows(&name, &range)).await
    }

    pub async fn save_table(&self, session: &str, name: String, format: TableFormat, target: &Path) -> Result<()> {
        let target = target.to_owned();
        let save = move |tables: SessionTables| {
            let mut bytes = Vec::new();
            tables.store.write(&name, format, &mut bytes)?;
            crate::write_whole(&target, &bytes[..])
        };
        self.with_tables(session, save).await
    }

    /// The model is told with the next question.
    pub async fn set_meaning(
        &self,
        session: &str,
        name: String,
        column: Option<String>,
        text: String,
    ) -> Result<Table> {
        let set = move |tables: SessionTables| {
            let table = tables.store.set_meaning(&name, column.as_deref(), &crate::abridged(&text, MEANING_CHARS))?;
            tables.note_change(std::slice::from_ref(&table)).map(|()| table)
        };
        self.with_tables(session, set).await
    }

    /// Reads a table's file again, with these choices added to the earlier ones. Returns all of the session's tables.
    pub async fn reread_table(&self, session: &str, name: String, reading: Reading) -> Result<Vec<Table>> {
        let reread = move |tables: SessionTables| {
            let origin = tables.store.table(&name)?.origin;
            tables.workspace.read(&origin).map_err(|_| Problem::TableNotFromFile { name })?;
            let earlier = tables.store.reading(&origin)?;
            let reading = Reading {
                day_first: reading.day_first.or(earlier.day_first),
                decimal_comma: reading.decimal_comma.or(earlier.decimal_comma),
                separator: reading.separator.or(earlier.separator),
            };
            tables.note_change(&tables.load_file(&origin, reading)?)?;
            tables.store.list()
        };
        self.with_tables(session, reread).await
    }
}
