//! Read-only SQL, over the session's tables or one of the user's databases. The result is a new table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use footnote_protocol::settings::DatabaseSettings;
use footnote_protocol::table::{Reading, Table};
use footnote_protocol::{Exhibit, Problem, Result};
use footnote_tables::Data;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Setup;
use super::files::WorkspaceTurn;
use crate::registry::{Context, Output, Policy, Tool};
use crate::{Engine, blocking};

/// A result up to this long is given whole.
const SHOWN_ROWS: usize = 50;

pub struct RunSql {
    engine: Engine,
    databases: BTreeMap<String, DatabaseSettings>,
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
    pub fn offer(setup: &Setup<'_>) -> Self {
        let (engine, databases) = (setup.engine.clone(), setup.settings.databases.clone());
        Self { engine, databases, schemas: setup.schemas.clone(), turn: setup.workspace_turn.clone() }
    }

    async fn in_database(&self, name: &str, query: &str, call: Context<'_>) -> Result<Table> {
        let Some(DatabaseSettings { url, .. }) = self.databases.get(name) else {
            let known =
                self.databases.keys().cloned().reduce(|all, one| all + ", " + &one).unwrap_or_else(|| "none".into());
            return Err(Problem::DatabaseUnknown { name: crate::abridged(name, 64), known });
        };
        let (columns, rows) = self.engine.database(name, url, None).await?.query(query).await?;
        let (tables, hint, origin) =
            (call.tables()?, format!("{name}_result"), format!("-- {name}, {}\n{query}", jiff::Timestamp::now()));
        let loaded =
            blocking(move || tables.store.load(&hint, &origin, Data::Typed { columns, rows }, Reading::default()))
                .await?;
        loaded.into_iter().next().ok_or_else(|| Problem::TableEmpty { name: name.into() })
    }
}

impl Tool for RunSql {
    type Input = Input;
    const NAME: &str = "run_sql";
    const IS_BASIC: bool = true;
    const DESCRIPTION: &str = "A read-only SQLite SELECT over the session's tables, giving a new table. Use it, never the \
        sample rows, to count or average. It has median, percentile(x, 0-100), stddev and corr.";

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
        let table = match input.database.filter(|_| !self.databases.is_empty()) {
            Some(name) => self.in_database(&name, &query, call).await?,
            None => {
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
