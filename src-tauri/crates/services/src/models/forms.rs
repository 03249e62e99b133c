//! Finding, trying, saving and choosing models.

use std::time::Duration;

use footnote_models::dialects::{LM_STUDIO, OLLAMA, presets};
use footnote_models::{Key, Message, Model, Request};
use footnote_protocol::settings::{ModelSettings, NO_MODEL, Price, WireProtocol};
use footnote_protocol::window::{FoundServer, ModelForm, Preset};
use footnote_protocol::{ModelProblem, Problem, Result};
use footnote_store::settings::Change;
use futures_util::future::join_all;
use serde_json::json;
use toml_edit::InlineTable;

use super::clients::Models;
use crate::config::{chosen_model, is_free_entry};

const SEARCH_DEADLINE: Duration = Duration::from_millis(1500);

impl Models {
    /// Looks for Ollama and LM Studio, at their usual addresses or those under `[services]`.
    pub async fn find_servers(&self) -> Vec<FoundServer> {
        let services = self.config.settings().unwrap_or_default().services;
        let wanted = presets().into_iter().filter(|preset| [OLLAMA, LM_STUDIO].contains(&&*preset.id));
        let asked = wanted.map(async |preset| {
            let given = services.get(&preset.id).and_then(|service| service.url.as_deref());
            let path = if preset.url.ends_with("/v1") { "/v1" } else { "" };
            let url = given.map_or(preset.url, |origin| format!("{}{path}", origin.trim_end_matches('/')));
            let settings = ModelSettings { protocol: preset.protocol, url: url.clone(), ..ModelSettings::default() };
            let server =
                Model::new(self.config.net(), &settings, Key::Absent(Problem::from(ModelProblem::NotSetUp))).ok()?;
            let mut models = tokio::time::timeout(SEARCH_DEADLINE, server.list()).await.ok()?.ok()?;
            models.retain(|name| !name.contains("embed"));
            Some(FoundServer { preset: Preset { url, ..preset }, models })
        });
        join_all(asked).await.into_iter().flatten().collect()
    }

    pub async fn save(&self, form: &ModelForm) -> Result<()> {
        let entry = form.entry.as_str();
        let settings = self.config.settings()?;
        if !settings.models.contains_key(entry) && !is_free_entry(&settings, entry) {
            return Err(ModelProblem::EntryInvalid { name: entry.into() }.into());
        }
        let word = |value: serde_json::Value| value.as_str().map(Into::into);
        let is_local = form.protocol == WireProtocol::Local;
        let tokens = form.context_tokens.and_then(|tokens| i64::try_from(tokens).ok()).filter(|tokens| *tokens > 0);
        let price =
            form.price.map(|Price { input, output }| InlineTable::from_iter([("input", input), ("output", output)]));
        let changes: [Change<'_>; 9] = [
            (&["model"], Some(entry.into())),
            (&["models", entry, "protocol"], word(json!(form.protocol))),
            (&["models", entry, "dialect"], word(json!(form.dialect))),
            (&["models", entry, "url"], (!is_local).then(|| form.url.trim().into())),
            (&["models", entry, "name"], Some(form.name.trim().into())),
            (&["models", entry, "tools"], word(json!(form.tools))),
            (&["models", entry, "context_tokens"], tokens.map(Into::into)),
            (&["models", entry, "price"], price.map(Into::into)),
            (&["models", entry, "timeout_seconds"], form.timeout_seconds.map(|seconds| i64::from(seconds).into())),
        ];
        if is_local {
            self.config.edit(&changes)
        } else {
            self.config.save_with_key(entry, &form.url, form.key.as_deref(), &changes).await
        }
    }

    pub fn choose(&self, entry: &str) -> Result<()> {
        chosen_model(&self.config.settings()?, Some(entry))?;
        self.config.edit(&[(&["model"], Some(entry.into()))])
    }

    pub async fn remove(&self, entry: &str) -> Result<()> {
        let settings = self.config.settings()?;
        let chosen = if settings.model == entry { NO_MODEL } else { &settings.model };
        self.config.edit(&[(&["model"], Some(chosen.into())), (&["models", entry], None)])?;
        if settings.check.model.as_deref() == Some(entry) {
            self.config.edit(&[(&["check", "model"], None)])?;
        }
        // Where there is no keychain there is no key to remove.
        let _ = self.config.delete_key(entry).await;
        Ok(())
    }

    pub async fn list(&self, form: &ModelForm) -> Result<Vec<String>> {
        let (model, _lease) = self.open(&form.entry, &self.settings_in(form), form.key.as_deref()).await?;
        model.list().await.map_err(|failure| failure.problem)
    }

    pub async fn test(&self, form: &ModelForm) -> Result<()> {
        self.greet(&form.entry, &self.settings_in(form), form.key.as_deref()).await
    }

    fn settings_in(&self, form: &ModelForm) -> ModelSettings {
        let ModelForm { entry, protocol, dialect, url, name, tools, context_tokens, price, .. } = form.clone();
        let saved =
            self.config.settings().ok().and_then(|mut settings| settings.models.remove(&entry)).unwrap_or_default();
        let timeout_seconds = form.timeout_seconds.map_or(ModelSettings::default().timeout_seconds, u64::from);
        ModelSettings {
            protocol,
            url,
            name: name.trim().into(),
            dialect,
            tools,
            context_tokens,
            timeout_seconds,
            price,
            ..saved
        }
    }

    /// Waits for the first piece of a real reply, since a list of models proves neither the key nor the credit.
    pub async fn greet(&self, entry: &str, settings: &ModelSettings, typed_key: Option<&str>) -> Result<()> {
        let (model, _lease) = self.open(entry, settings, typed_key).await?;
        let request = Request { messages: vec![Message::User("Reply with OK.".into())], ..Request::default() };
        let first_words = async {
            let mut stream = model.stream(&request).await?;
            while let Some(delta) = stream.next().await? {
                if !delta.text.is_empty() || !delta.reasoning.is_empty() {
                    return Ok(());
                }
            }
            stream.finish().and(Err(Problem::from(ModelProblem::Silent).into()))
        };
        first_words.await.map_err(|failure| failure.problem)
    }
}
