//! Makes a client for the user's model, and finds keys, out of the settings and the keychain.

use std::time::Duration;

use footnote_models::{Key, Model};
use footnote_net::{Net, looks_private, parse_address};
use footnote_protocol::settings::{ModelSettings, NO_MODEL, Settings, WireProtocol};
use footnote_protocol::{Problem, Result};
use footnote_setup::Lease;
use footnote_store::{Home, keys};
use secrecy::SecretString;

use crate::{Engine, blocking};

/// Long enough to type a password into an unlock dialog.
const KEYCHAIN_DEADLINE: Duration = Duration::from_secs(60);

/// The entry called `requested`, or else the chosen one; None for no model. A model's own name will do for its entry's.
pub fn chosen_model<'a>(
    settings: &'a Settings,
    requested: Option<&str>,
) -> Result<Option<(&'a String, &'a ModelSettings)>> {
    let name = requested.unwrap_or(&settings.model);
    if name == NO_MODEL {
        return Ok(None);
    }
    let found =
        settings.models.get_key_value(name).or_else(|| settings.models.iter().find(|(_, model)| model.name == name));
    found.map(Some).ok_or_else(|| {
        let known: Vec<&str> = settings.models.keys().map(String::as_str).chain([NO_MODEL]).collect();
        Problem::ModelUnknown { name: name.into(), known: known.join(", ") }
    })
}

/// The host of that model, unless it runs on this computer or its network.
pub fn hosted_at(settings: &Settings, requested: Option<&str>) -> Option<String> {
    let (_, model) = chosen_model(settings, requested).ok()??;
    let url = parse_address(&model.url).ok().filter(|url| model.protocol != WireProtocol::Local && !looks_private(url));
    url?.host_str().map(Into::into)
}

pub fn origin(address: &str) -> Result<String> {
    if address.starts_with("postgres") {
        return Ok(format!("postgresql://{}", footnote_tables::postgres::server(address)?));
    }
    Ok(parse_address(address)?.origin().ascii_serialization())
}

impl Engine {
    pub(crate) fn settings(&self) -> Result<Settings> {
        footnote_store::settings::load(&self.home)
    }

    pub(crate) fn net(&self) -> Net {
        self.connections.via(&self.settings().unwrap_or_default().web.proxy)
    }

    pub(crate) async fn keychain<T: Send + 'static>(
        &self,
        name: &str,
        work: impl FnOnce(&Home, &str) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (home, owned) = (self.home.clone(), name.to_owned());
        let done = tokio::time::timeout(KEYCHAIN_DEADLINE, blocking(move || work(&home, &owned))).await;
        done.unwrap_or_else(|elapsed| {
            Err(Problem::NoKeychain { variable: keys::variable(name), detail: elapsed.to_string() })
        })
    }

    /// `typed` is a key from a form that is not saved yet, where an empty one means none at all.
    pub(crate) async fn key(&self, name: &str, address: &str, typed: Option<&str>) -> Result<Option<SecretString>> {
        if let Some(typed) = typed {
            return (!typed.is_empty()).then(|| keys::clean(typed)).transpose();
        }
        let origin = origin(address)?;
        self.keychain(name, move |home, name| keys::get(home, name, &origin)).await
    }

    /// The lease keeps a local model loaded.
    pub(crate) async fn model(
        &self,
        entry: &str,
        settings: &ModelSettings,
        typed_key: Option<&str>,
    ) -> Result<(Model, Option<Lease>)> {
        if settings.protocol == WireProtocol::Local {
            return self.local_model(settings).await.map(|(model, lease)| (model, Some(lease)));
        }
        let key = match self.key(entry, &settings.url, typed_key).await {
            Ok(Some(key)) => Key::Present(key),
            Ok(None) => Key::Absent(Problem::ModelKeyMissing { name: entry.into(), variable: keys::variable(entry) }),
            Err(problem @ Problem::KeyMalformed) => return Err(problem),
            Err(problem) => Key::Absent(problem),
        };
        Ok((Model::new(self.net(), settings, key)?, None))
    }
}
