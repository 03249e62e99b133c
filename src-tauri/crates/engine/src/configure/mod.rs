//! Reading, trying and changing the settings and keys.

mod models;
mod preferences;

use footnote_protocol::Result;
use footnote_protocol::settings::{CheckSettings, NO_MODEL, Provider, Settings, WOLFRAM, WireProtocol};
use footnote_protocol::window::{KeyState, KeyUse, SettingsView, WebForm};
use footnote_search::services;
use footnote_store::keys;
use footnote_store::settings::{Change, edit, has_chosen_model};

pub use self::preferences::INSTRUCTION_CHARS;
use crate::Engine;
use crate::searching::address;
use crate::services::{hosted_at, origin};
use crate::tools::wolfram;

/// The names that can have a key, with the address that each key is for.
fn key_addresses(settings: &Settings) -> impl Iterator<Item = (&str, &str)> {
    let services = Provider::ALL.iter().map(|provider| &services::of(*provider)[0]).chain([&services::OPENALEX]);
    let keyed = services
        .filter(|service| service.key != KeyUse::Never)
        .filter_map(|service| Some((service.name, address(settings, service)?)));
    let remote = settings.models.iter().filter(|(_, model)| model.protocol != WireProtocol::Local);
    remote
        .map(|(name, model)| (name.as_str(), model.url.as_str()))
        .chain(settings.databases.iter().map(|(name, database)| (name.as_str(), database.url.as_str())))
        .chain(keyed)
        .chain([(WOLFRAM, wolfram::address(settings))])
}

/// Whether a new model or database may be called `entry`, which is also the name of its key.
pub fn is_free_entry(settings: &Settings, entry: &str) -> bool {
    let is_plain = !entry.is_empty() && entry.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    let is_service = [NO_MODEL, WOLFRAM, services::OPENALEX.name].contains(&entry)
        || Provider::ALL.iter().any(|provider| <&str>::from(provider) == entry);
    is_plain && !is_service && !settings.models.contains_key(entry) && !settings.databases.contains_key(entry)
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
            presets: footnote_models::dialects::presets(),
            is_first_run: !has_chosen_model(&self.home)
                && self.first_sessions(1).is_ok_and(|sessions| sessions.is_empty()),
            model_host: hosted_at(&settings, None),
            settings,
            problem: loaded.err(),
            keys: states,
            providers,
            checker: self.checker_progress(),
            has_old_checker: self.has_old_checker(),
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

    pub fn save_check(&self, CheckSettings { judge, model, repair }: CheckSettings) -> Result<()> {
        if let Some(name) = &model {
            crate::services::chosen_model(&self.settings()?, Some(name))?;
        }
        let changes: [Change<'_>; 3] = [
            (&["check", "judge"], Some(judge.into())),
            (&["check", "model"], model.map(Into::into)),
            (&["check", "repair"], Some(repair.into())),
        ];
        edit(&self.home, &changes)
    }

    pub fn save_web(&self, form: &WebForm) -> Result<()> {
        footnote_net::check_proxy(&form.proxy)?;
        if !form.mirror.trim().is_empty() {
            footnote_net::parse_address(form.mirror.trim())?;
        }
        let text = |value: &str| Some(value.trim()).filter(|value| !value.is_empty()).map(Into::into);
        let hosts = |hosts: &[String]| {
            let given = hosts.iter().filter(|host| !host.trim().is_empty());
            given.map(|host| footnote_net::host_name(host)).collect::<Result<_>>().map(Some)
        };
        let changes: [Change<'_>; 5] = [
            (&["web", "proxy"], text(&form.proxy)),
            (&["web", "browser"], text(&form.browser)),
            (&["web", "api_hosts"], hosts(&form.api_hosts)?),
            (&["web", "allow_hosts"], hosts(&form.allow_hosts)?),
            (&["downloads", "mirror"], text(&form.mirror)),
        ];
        edit(&self.home, &changes)
    }
}
