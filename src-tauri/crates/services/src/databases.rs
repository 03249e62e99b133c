//! The user's PostgreSQL databases.

use std::time::Duration;

use footnote_protocol::settings::{DatabaseSettings, Settings};
use footnote_protocol::window::DatabaseForm;
use footnote_protocol::{ModelProblem, Problem, Result, StoreProblem};
use footnote_store::settings::Change;
use footnote_tables::postgres::{Database, apart_from_password, check_address};
use futures_util::future::join_all;
use secrecy::ExposeSecret;

use crate::config::{Config, is_free_entry};

/// A question should not wait long for a server that it may not need.
const SCHEMA_DEADLINE: Duration = Duration::from_secs(3);
const SCHEMA_CHARS: usize = 4000;

#[derive(Clone)]
pub struct Databases {
    config: Config,
}

impl Databases {
    pub fn new(config: Config) -> Self {
        Self { config }
    }

    pub async fn open(&self, entry: &str, url: &str, typed_password: Option<&str>) -> Result<Database> {
        let password = match self.config.key(entry, url, typed_password).await {
            // Some servers ask for none, and one that does will say so.
            Err(Problem::Store(StoreProblem::NoKeychain { .. })) => None,
            found => found?,
        };
        Database::open(entry, url, password.as_ref().map(ExposeSecret::expose_secret)).await
    }

    /// Describes each database for a model.
    pub async fn describe(&self, settings: &Settings) -> String {
        let describe = async |(entry, DatabaseSettings { url, meaning }): (&String, &DatabaseSettings)| {
            let schema = async { self.open(entry, url, None).await?.schema(SCHEMA_CHARS).await };
            let schema = tokio::time::timeout(SCHEMA_DEADLINE, schema).await.ok().and_then(Result::ok);
            format!(
                "\n\nPostgreSQL database \"{entry}\". {meaning}\n{}",
                schema.as_deref().unwrap_or("(Its schema could not be read just now.)")
            )
        };
        let mut described = Vec::new();
        for database in &settings.databases {
            described.push(describe(database));
        }
        join_all(described).await.concat()
    }

    pub async fn test(&self, form: &DatabaseForm) -> Result<()> {
        let (url, password) = address_and_password(form);
        self.open(&form.entry, &url, password.as_deref()).await?.schema(SCHEMA_CHARS).await.map(drop)
    }

    pub async fn save(&self, form: &DatabaseForm) -> Result<()> {
        let (url, password) = address_and_password(form);
        let (entry, url, settings) = (form.entry.as_str(), url.as_str(), self.config.settings()?);
        check_address(url)?;
        if !settings.databases.contains_key(entry) && !is_free_entry(&settings, entry) {
            return Err(ModelProblem::EntryInvalid { name: entry.into() }.into());
        }
        let changes: [Change<'_>; 2] = [
            (&["databases", entry, "url"], Some(url.into())),
            (&["databases", entry, "meaning"], Some(form.meaning.trim().into())),
        ];
        self.config.save_with_key(entry, url, password.as_deref(), &changes).await
    }

    pub async fn remove(&self, entry: &str) -> Result<()> {
        self.config.edit(&[(&["databases", entry], None)])?;
        // Where there is no keychain there is no password to remove.
        let _ = self.config.delete_key(entry).await;
        Ok(())
    }
}

/// A password that was typed by itself goes before one in the address.
fn address_and_password(form: &DatabaseForm) -> (String, Option<String>) {
    let (url, pasted) = apart_from_password(&form.url);
    (url, form.password.clone().or(pasted))
}
