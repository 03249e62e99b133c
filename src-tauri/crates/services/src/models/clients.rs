//! Makes a client for a model out of the settings and the keychain, and starts the model if Footnote runs it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use footnote_models::{Abilities, Key, Model};
use footnote_net::{looks_private, parse_address};
use footnote_process::OwnExecutable;
use footnote_protocol::parts::{LocalModels, Speed};
use footnote_protocol::settings::{ModelSettings, ToolMode, WireProtocol};
use footnote_protocol::{ModelProblem, Problem, Result, StoreProblem};
use footnote_setup::{Lease, LocalRuntime};
use footnote_store::keys;
use parking_lot::Mutex;

use super::spending::Account;
use crate::config::Config;

#[derive(Clone)]
pub struct Models {
    pub(super) config: Config,
    local: LocalRuntime,
    /// What hosted models can do, by [`Model::author`].
    abilities: Arc<Mutex<HashMap<String, Abilities>>>,
}

impl Models {
    pub fn new(config: Config, own: OwnExecutable) -> Self {
        Self { local: LocalRuntime::new(config.home().path(), own), config, abilities: Arc::default() }
    }

    pub fn local_models(&self) -> LocalModels {
        static SPEED: LazyLock<Speed> = LazyLock::new(footnote_neural::measure_speed);
        self.local.view(*SPEED)
    }

    pub fn has_slow_llama(&self) -> bool {
        self.local.update_bytes() > 0
    }

    pub(crate) fn runtime(&self) -> &LocalRuntime {
        &self.local
    }

    /// Whether it is a local model that is not loaded yet.
    pub fn must_start(&self, settings: &ModelSettings) -> bool {
        settings.protocol == WireProtocol::Local && !self.local.is_running(&settings.name)
    }

    /// A local model stays loaded for as long as the lease lives.
    pub async fn open(
        &self,
        entry: &str,
        settings: &ModelSettings,
        typed_key: Option<&str>,
    ) -> Result<(Model, Option<Lease>)> {
        if settings.protocol == WireProtocol::Local {
            let (model, lease) = self.open_local(settings).await?;
            return Ok((model, Some(lease)));
        }
        let key = match self.config.key(entry, &settings.url, typed_key).await {
            Ok(Some(key)) => Key::Present(key),
            Ok(None) => Key::Absent(Problem::from(ModelProblem::KeyMissing {
                name: entry.into(),
                variable: keys::variable(entry),
            })),
            Err(problem @ Problem::Store(StoreProblem::KeyMalformed)) => return Err(problem),
            Err(problem) => Key::Absent(problem),
        };
        let mut model = Model::new(self.config.net(), settings, key)?;
        model.meter = settings.price.map(|price| Box::new(Account { config: self.config.clone(), price }) as _);
        Ok((model, None))
    }

    /// Starts the model unless it is running.
    pub async fn open_local(&self, settings: &ModelSettings) -> Result<(Model, Lease)> {
        let lease = self.local.lease(&self.config.net(), &settings.name, settings.context_tokens).await?;
        let settings = ModelSettings {
            url: lease.url.to_string(),
            dialect: Some(footnote_models::dialects::LLAMA_SERVER.into()),
            context_tokens: Some(lease.context_tokens),
            ..settings.clone()
        };
        let mut model = Model::new(self.config.net(), &settings, Key::Present(lease.key.clone()))?;
        model.name = settings.shown_name().into();
        Ok((model, lease))
    }

    /// Returns the model's context size if that is known without asking its server.
    pub fn known_window(&self, settings: &ModelSettings) -> Option<usize> {
        settings.context_tokens.or_else(|| {
            let model = Model::new(self.config.net(), settings, Key::Absent(ModelProblem::NotSetUp.into())).ok()?;
            let told = self.abilities.lock().get(&model.author()).and_then(|known| known.context_tokens);
            told.or(model.known_window())
        })
    }

    /// Finds out what the model can do, and gives it its context size if the settings have none.
    pub async fn inspect(&self, model: &mut Model, settings: &ModelSettings) -> Abilities {
        let abilities = self.abilities(model, settings).await;
        model.context_tokens = model.context_tokens.or(abilities.context_tokens);
        abilities
    }

    /// A hosted provider is asked only once. A server of the user's own may have been restarted with another model.
    async fn abilities(&self, model: &Model, settings: &ModelSettings) -> Abilities {
        if settings.tools == ToolMode::Native && settings.context_tokens.is_some() {
            return Abilities::default();
        }
        if let Some(known) = self.abilities.lock().get(&model.author()) {
            return *known;
        }
        let abilities = model.abilities().await;
        let is_public = parse_address(&settings.url).is_ok_and(|url| !looks_private(&url));
        if is_public && settings.protocol != WireProtocol::Local {
            self.abilities.lock().insert(model.author(), abilities);
        }
        abilities
    }
}
