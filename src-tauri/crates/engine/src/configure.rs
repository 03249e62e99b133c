//! Reading, trying and changing the settings and keys.

use footnote_models::{Message, Request};
use footnote_protocol::settings::{CheckSettings, ModelSettings, NO_MODEL, Provider, Settings};
use footnote_protocol::window::{KeyState, KeyUse, ModelForm, SettingsView, WebForm};
use footnote_protocol::{Problem, Result};
use footnote_search::services;
use footnote_store::keys;
use footnote_store::settings::{Change, edit, has_chosen_model};

use crate::Engine;
use crate::searching::address;
use crate::services::{chosen_model, origin};

/// The names that can have a key, with the address that each key is for.
fn key_addresses(settings: &Settings) -> impl Iterator<Item = (&str, &str)> {
    let services = Provider::ALL.iter().map(|provider| &services::of(*provider)[0]).chain([&services::OPENALEX]);
    let keyed = services
        .filter(|service| service.key != KeyUse::Never)
        .filter_map(|service| Some((service.name, address(settings, service)?)));
    settings.models.iter().map(|(name, model)| (name.as_str(), model.url.as_str())).chain(keyed)
}

impl Engine {
    pub async fn settings_view(&self) -> SettingsView {
        let loaded = self.settings();
        let settings = loaded.clone().unwrap_or_default();
        let mut states = std::collections::BTreeMap::new();
        for (name, address) in key_addresses(&settings) {
            let state = match self.key(name, address, None).await {
                Ok(Some(_)) if keys::from_environment(name).is_some() => {
                    KeyState::Environment { variable: keys::variable(name) }
                }
                Ok(Some(_)) => KeyState::Saved,
                Ok(None) => KeyState::Missing,
                Err(problem) => KeyState::Unusable { problem },
            };
            states.insert(name.to_owned(), state);
        }
        let providers = self.provider_views(&settings).await;
        SettingsView {
            path: self.home.settings().display().to_string(),
            browser: footnote_browser::find(&settings.web.browser).map(|program| program.display().to_string()),
            presets: Vec::new(),
            is_first_run: !has_chosen_model(&self.home) && self.sessions().is_ok_and(|sessions| sessions.is_empty()),
            settings,
            problem: loaded.err(),
            keys: states,
            providers,
            checker: self.checker_progress(),
        }
    }

    /// Returns whether the settings have an address for `name`, to which the key is then bound.
    pub async fn set_key(&self, name: &str, key: &str) -> Result<bool> {
        let settings = self.settings()?;
        let address = key_addresses(&settings).find(|(known, _)| *known == name).map(|(_, address)| address);
        self.store_key(name, address, key).await.map(|()| address.is_some())
    }

    async fn store_key(&self, name: &str, address: Option<&str>, key: &str) -> Result<()> {
        let (origin, key) = (address.map(origin).transpose()?, keys::clean(key)?);
        self.keychain(name, move |home, name| keys::set(home, name, origin.as_deref(), &key)).await
    }

    pub async fn delete_key(&self, name: &str) -> Result<()> {
        self.keychain(name, keys::delete).await
    }

    /// The address is saved first, so that with no keychain the key can still come from the environment.
    pub(crate) async fn save(
        &self,
        name: &str,
        address: &str,
        key: Option<&str>,
        changes: &[Change<'_>],
    ) -> Result<()> {
        origin(address)?;
        edit(&self.home, changes)?;
        match key.filter(|key| !key.is_empty()) {
            Some(key) => self.store_key(name, Some(address), key).await,
            None => Ok(()),
        }
    }

    pub async fn save_model(&self, form: &ModelForm) -> Result<()> {
        let entry = form.entry.as_str();
        let is_plain = !entry.is_empty() && entry.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
        let is_taken = entry == NO_MODEL || Provider::ALL.iter().any(|provider| <&str>::from(provider) == entry);
        if !self.settings()?.models.contains_key(entry) && (!is_plain || is_taken) {
            return Err(Problem::ModelEntryInvalid { name: entry.into() });
        }
        let changes: [Change<'_>; 3] = [
            (&["model"], Some(entry.into())),
            (&["models", entry, "url"], Some(form.url.trim().into())),
            (&["models", entry, "name"], Some(form.name.trim().into())),
        ];
        self.save(entry, &form.url, form.key.as_deref(), &changes).await
    }

    pub fn choose_model(&self, entry: &str) -> Result<()> {
        chosen_model(&self.settings()?, Some(entry))?;
        edit(&self.home, &[(&["model"], Some(entry.into()))])
    }

    pub async fn remove_model(&self, entry: &str) -> Result<()> {
        let chosen = self.settings()?.model;
        let chosen = if chosen == entry { NO_MODEL } else { &chosen };
        edit(&self.home, &[(&["model"], Some(chosen.into())), (&["models", entry], None)])?;
        // Where there is no keychain there is no key to remove.
        let _ = self.delete_key(entry).await;
        Ok(())
    }

    pub fn save_check(&self, form: CheckSettings) -> Result<()> {
        edit(
            &self.home,
            &[(&["check", "judge"], Some(form.judge.into())), (&["check", "repair"], Some(form.repair.into()))],
        )
    }

    pub fn save_web(&self, form: &WebForm) -> Result<()> {
        footnote_net::check_proxy(&form.proxy)?;
        let text = |value: &str| Some(value.trim()).filter(|value| !value.is_empty()).map(Into::into);
        let hosts = |hosts: &[String]| {
            let given = hosts.iter().filter(|host| !host.trim().is_empty());
            given.map(|host| footnote_net::host_name(host)).collect::<Result<_>>().map(Some)
        };
        let changes: [Change<'_>; 4] = [
            (&["web", "proxy"], text(&form.proxy)),
            (&["web", "browser"], text(&form.browser)),
            (&["web", "api_hosts"], hosts(&form.api_hosts)?),
            (&["web", "allow_hosts"], hosts(&form.allow_hosts)?),
        ];
        edit(&self.home, &changes)
    }

    async fn model_from(&self, form: &ModelForm) -> Result<footnote_models::Model> {
        let saved =
            self.settings().ok().and_then(|mut settings| settings.models.remove(&form.entry)).unwrap_or_default();
        let settings = ModelSettings { url: form.url.clone(), name: form.name.trim().into(), ..saved };
        self.model(&form.entry, &settings, form.key.as_deref()).await
    }

    pub async fn list_models(&self, form: &ModelForm) -> Result<Vec<String>> {
        self.model_from(form).await?.list().await.map_err(|failure| failure.problem)
    }

    pub async fn test_model(&self, form: &ModelForm) -> Result<()> {
        greet(&self.model_from(form).await?).await
    }
}

/// Waits for the first piece of a real reply, since a list of models proves neither the key nor the credit.
pub(crate) async fn greet(model: &footnote_models::Model) -> Result<()> {
    let request = Request { messages: vec![Message::User("Reply with OK.".into())], tools: &[], must_answer: false };
    let first_words = async {
        let mut stream = model.stream(&request).await?;
        while let Some(delta) = stream.next().await? {
            if !delta.text.is_empty() || !delta.reasoning.is_empty() {
                return Ok(());
            }
        }
        stream.finish().and(Err(Problem::ModelSilent.into()))
    };
    first_words.await.map_err(|failure| failure.problem)
}
