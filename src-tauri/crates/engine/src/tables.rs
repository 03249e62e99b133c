//! What the front ends ask of a session's tables.

use std::path::Path;

use footnote_protocol::grid::Grid;
use footnote_protocol::table::{Reading, RowRange, Rows, Table, TableFormat};
use footnote_protocol::{Language, Result, SourceId};
use footnote_services::tables::SessionTables;
use footnote_setup::blocking;
use footnote_store::write_whole;

use crate::history::Sessions;

const ROWS_AT_A_TIME: u64 = 1000;

impl Sessions {
    pub async fn tables(&self, session: &str) -> Result<Vec<Table>> {
        self.with_tables(session, |tables| tables.store.list()).await
    }

    pub async fn rows(&self, session: &str, name: String, range: RowRange) -> Result<Rows> {
        let range = RowRange { limit: range.limit.min(ROWS_AT_A_TIME), ..range };
        self.with_tables(session, move |tables| tables.store.rows(&name, &range).map(Rows)).await
    }

    pub async fn save_table(&self, session: &str, name: String, format: TableFormat, target: &Path) -> Result<()> {
        let target = target.to_owned();
        let save = move |tables: SessionTables| {
            let mut bytes = Vec::new();
            tables.store.write(&name, format, &mut bytes)?;
            write_whole(&target, &bytes[..])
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
        self.with_tables(session, move |tables| tables.set_meaning(&name, column, &text)).await
    }

    /// Reads a table's file again, with these choices added to the earlier ones. Returns all of the session's tables.
    pub async fn reread_table(&self, session: &str, name: String, reading: Reading) -> Result<Vec<Table>> {
        self.with_tables(session, move |tables| tables.reread(&name, reading)).await?;
        self.tables(session).await
    }

    /// It has no columns if the session has no grid.
    pub async fn grid(&self, session: &str) -> Result<Grid> {
        let is_running = self.history.is_running(&self.history.summary(session)?);
        let read = move |tables: SessionTables| {
            // A grid that was stopped has not written its table. It can be shown even if that fails now.
            if !is_running && let Err(problem) = tables.renew_grid() {
                tracing::warn!(%problem, "the grid's table");
            }
            tables.grid()
        };
        self.with_tables(session, read).await
    }

    pub async fn review_cell(
        &self,
        session: &str,
        source: SourceId,
        column: String,
        value: Option<String>,
    ) -> Result<()> {
        self.with_tables(session, move |tables| tables.review_cell(source, column, value)).await
    }

    pub async fn save_grid(&self, session: &str, format: TableFormat, language: Language, target: &Path) -> Result<()> {
        let target = target.to_owned();
        self.with_tables(session, move |tables| write_whole(&target, &tables.grid_file(format, language)?[..])).await
    }

    async fn with_tables<T: Send + 'static>(
        &self,
        session: &str,
        work: impl FnOnce(SessionTables) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let tables = SessionTables::of(&self.history, session)?;
        blocking(move || work(tables)).await
    }
}
