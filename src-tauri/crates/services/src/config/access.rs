//! Reads and edits the settings, and keeps keys in the keychain.

use std::collections::BTreeMap;
use std::time::Duration;

use footnote_net::{Net, parse_address};
use footnote_protocol::settings::{SEARXNG, Settings};
use footnote_protocol::window::KeyState;
use footnote_protocol::{Result, StoreProblem};
use footnote_search::services::{every_provider, provider};
use footnote_setup::blocking;
use footnote_store::settings::{self, Change};
use footnote_store::{Home, keys};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::addresses::{key_addresses, origin};

/// This is long enough to type a password into an unlock dialog.
const KEYCHAIN_DEADLINE: Duration = Duration::from_secs(60);

/// The settings are read again for each use, so an edit needs no restart.
#[derive(Clone)]
pub struct Config {
    home: Home,
    connections: Net,
}

impl Config {
    pub fn new(home: Home) -> Self {
        Self { home, connections: Net::default() }
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn settings(&self) -> Result<Settings> {
        let settings = settings::load(&self.home)?;
        if let Some(unknown) = settings.search.providers.iter().flatten().position(|name| provider(name).is_none()) {
            let known: Vec<&str> = every_provider().map(|service| service.name).collect();
            return Err(settings::unknown_provider(&self.home, unknown, &known));
        }
        Ok(settings)
    }

    /// Returns the settings even if the file has wrong lines, without those.
    pub fn sound_settings(&self) -> Settings {
        settings::load(&self.home).unwrap_or_else(|_| settings::load_sound(&self.home))
    }

    pub(crate) fn edit(&self, changes: &[Change<'_>]) -> Result<()> {
        settings::edit(&self.home, changes)
    }

    /// Returns the HTTP client, with the proxy of the settings.
    pub fn net(&self) -> Net {
        self.connections.via(&self.sound_settings().web.proxy)
    }

    pub(crate) fn mirror(&self) -> Result<Option<Url>> {
        self.settings()?.downloads.mirror.as_deref().map(parse_address).transpose()
    }

    /// `typed` is a key from a form that is not saved yet. If it is empty, no key is used.
    pub async fn key(&self, name: &str, address: &str, typed: Option<&str>) -> Result<Option<SecretString>> {
        let key = match typed {
            Some("") => None,
            Some(typed) => Some(keys::clean(typed)?),
            None => {
                let origin = origin(address)?;
                self.keychain(name, move |home, name| keys::get(home, name, &origin)).await?
            }
        };
        key.map(|key| sendable(key, name, Some(address))).transpose()
    }

    pub async fn key_states(&self, settings: &Settings) -> BTreeMap<String, KeyState> {
        let mut states = BTreeMap::new();
        for (name, address) in key_addresses(settings) {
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
        states
    }

    /// Returns whether the settings have an address for `name`. If so, the key is bound to it.
    pub async fn set_key(&self, name: &str, key: &str) -> Result<bool> {
        let settings = self.settings()?;
        let address =
            key_addresses(&settings).into_iter().find(|(known, _)| *known == name).map(|(_, address)| address);
        self.store_key(name, address, key).await?;
        Ok(address.is_some())
    }

    pub async fn delete_key(&self, name: &str) -> Result<()> {
        self.keychain(name, keys::delete).await
    }

    pub async fn test_keychain(&self) -> Result<()> {
        self.keychain("NAME", |home, _| keys::probe(home)).await
    }

    /// If the key cannot be saved, nothing is.
    pub(crate) async fn save_with_key(
        &self,
        name: &str,
        address: &str,
        key: Option<&str>,
        changes: &[Change<'_>],
    ) -> Result<()> {
        origin(address)?;
        self.settings()?;
        if let Some(key) = key.filter(|key| !key.is_empty()) {
            self.store_key(name, Some(address), key).await?;
        }
        self.edit(changes)
    }

    pub(crate) async fn keychain<T: Send + 'static>(
        &self,
        name: &str,
        work: impl FnOnce(&Home, &str) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (home, owned) = (self.home.clone(), name.to_owned());
        let done = tokio::time::timeout(KEYCHAIN_DEADLINE, blocking(move || work(&home, &owned))).await;
        done.unwrap_or_else(|elapsed| {
            Err(StoreProblem::NoKeychain { variable: keys::variable(name), detail: elapsed.to_string() }.into())
        })
    }

    async fn store_key(&self, name: &str, address: Option<&str>, key: &str) -> Result<()> {
        let (origin, key) = (address.map(origin).transpose()?, sendable(keys::clean(key)?, name, address)?);
        self.keychain(name, move |home, name| keys::set(home, name, origin.as_deref(), &key)).await
    }
}

/// A key goes into a header, which holds only ASCII. The password of a database or a SearXNG may have any letter.
fn sendable(key: SecretString, name: &str, address: Option<&str>) -> Result<SecretString> {
    let is_api_key =
        name != SEARXNG && address.is_some_and(|address| address.trim_start().to_lowercase().starts_with("http"));
    if is_api_key && !key.expose_secret().is_ascii() { Err(StoreProblem::KeyMalformed.into()) } else { Ok(key) }
}
