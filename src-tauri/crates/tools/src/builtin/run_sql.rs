//! Read-only SQL, over the session's tables or one of the user's databases. The result is a new table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_protocol::settings::{DatabaseSettings, Settings};
use footnote_protocol::table::{Reading, Table};
use footnote_protocol::{Exhibit, Result, TableProblem, Title, abridged};
use footnote_services::databases::Databases;
use footnote_services::library::Library;
use footnote_setup::blocking;
use footnote_tables::Data;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::WorkspaceTurn;

/// A result up to this long is given whole.
const SHOWN_ROWS: usize = 50;

pub struct RunSql {
    databases: Databases,
    library: Library,
    entries: BTreeMap<String, DatabaseSettings>,
    schemas: String,
    turn: WorkspaceTurn,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    query: String,
    /// Only a listed PostgreSQL one.
    database: Option<String>,
}

/// A query runs on a thread of its own, which dropping the call's future does not end.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl RunSql {
    /// `schemas` describes the user's databases for the model.
    pub fn new(
        databases: &Databases,
        library: &Library,
        settings: &Settings,
        schemas: &str,
        turn: WorkspaceTurn,
    ) -> Self {
        let (databases, library) = (databases.clone(), library.clone());
        Self { databases, library, entries: settings.databases.clone(), schemas: schemas.into(), turn }
    }

    async fn in_database(&self, name: &str, query: &str, call: Context<'_>) -> Result<Table> {
        let Some(DatabaseSettings { url, .. }) = self.entries.get(name) else {
            let known = self.entries.keys().cloned().collect::<Vec<_>>().join(", ");
            return Err(TableProblem::DatabaseUnknown { name: abridged(name, 64), known }.into());
        };
        let (columns, rows) = self.databases.open(name, url, None).await?.query(query).await?;
        let (tables, hint, origin) =
            (call.tables()?, format!("{name}_result"), format!("-- {name}, {}\n{query}", jiff::Timestamp::now()));
        let loaded =
            blocking(move || tables.store.load(&hint, &origin, Data::Typed { columns, rows }, Reading::default()))
                .await?;
        loaded.into_iter().next().ok_or_else(|| TableProblem::Empty { name: name.into() }.into())
    }
}

impl Tool for RunSql {
    type Input = Input;
    const NAME: &str = "run_sql";
    const TITLE: Title = Title::new("tool-run_sql");
    const DESCRIPTION: &str = "A read-only SQLite SELECT over the session's tables, giving a new table. Use it, never the \
        sample rows, to count or average. It has median, percentile(x, 0-100), stddev and corr.";
    const READS: Reads = Reads::PrivateWith("database");
    const GUESTS: Guests = Guests::Refused;
    const IS_BASIC: bool = true;

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        Ok(if input.database.is_some() { Outgoing::ToOwnDatabase } else { Outgoing::Nothing })
    }

    fn description(&self) -> String {
        format!("{}{}", Self::DESCRIPTION, self.schemas)
    }

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(180), failures: 6, ..Policy::default() }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let _alone = self.turn.lock().await;
        let (tables, query, budget) = (call.tables()?, input.query.trim().to_owned(), call.budget);
        // With no database set up, a name can only be a weak model's guess at the session's own.
        let table = match input.database.filter(|_| !self.entries.is_empty()) {
            Some(name) => self.in_database(&name, &query, call).await?,
            None => {
                self.library.renew_tables(&tables, &query).await?;
                let stop = StopOnDrop(Arc::default());
                let (store, query, flag) = (tables.store.clone(), query.clone(), stop.0.clone());
                blocking(move || store.query(&query, flag)).await?
            }
        };
        let exhibits = vec![Exhibit::Table { name: table.name.clone() }];
        let material = blocking(move || tables.source(&table, &query, SHOWN_ROWS, budget * 9 / 10)).await?;
        Ok(Output { exhibits, ..material.into() })
    }
}
