//! Keys, in the OS keychain or the environment and nowhere else.
//!
//! A keychain entry belongs to one data folder and remembers the origin that it was saved for, so that editing an
//! address never sends the old key to the new host. These calls can wait on an unlock dialog.

use footnote_protocol::{Problem, Result, StoreProblem};
use keyring::{Entry, Error};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};

use crate::{Home, sha256};

#[derive(Serialize, Deserialize)]
struct Saved {
    /// None for a key that was saved before its address was known. Its first use settles it.
    origin: Option<String>,
    key: String,
}

/// The environment variable that overrides the key `name`.
pub fn variable(name: &str) -> String {
    let spelled: String =
        name.chars().map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' }).collect();
    format!("FOOTNOTE_KEY_{spelled}")
}

pub fn from_environment(name: &str) -> Option<Result<SecretString>> {
    std::env::var(variable(name)).ok().filter(|key| !key.trim().is_empty()).map(|key| clean(&key))
}

/// A key as it was pasted, without the space around it.
pub fn clean(pasted: &str) -> Result<SecretString> {
    let key = pasted.trim_start_matches('\u{feff}').trim();
    if key.is_empty() || key.len() > 8192 || key.contains(char::is_control) {
        return Err(StoreProblem::KeyMalformed.into());
    }
    Ok(key.into())
}

pub fn get(home: &Home, name: &str, origin: &str) -> Result<Option<SecretString>> {
    if let Some(key) = from_environment(name) {
        return key.map(Some);
    }
    let saved: Saved = match entry(home, name)?.get_password() {
        Ok(text) => serde_json::from_str(&text).map_err(|_| StoreProblem::KeyMalformed)?,
        Err(Error::NoEntry) => return Ok(None),
        Err(error) => return Err(unavailable(name, &error)),
    };
    let key = SecretString::from(saved.key);
    match saved.origin {
        Some(other) if other != origin => {
            return Err(StoreProblem::KeyForOtherAddress { name: name.into(), origin: other }.into());
        }
        Some(_) => {}
        None => set(home, name, Some(origin), &key)?,
    }
    Ok(Some(key))
}

pub fn set(home: &Home, name: &str, origin: Option<&str>, key: &SecretString) -> Result<()> {
    let saved = Saved { origin: origin.map(Into::into), key: key.expose_secret().into() };
    let text = serde_json::to_string(&saved).map_err(|_| StoreProblem::KeyMalformed)?;
    entry(home, name)?.set_password(&text).map_err(|error| unavailable(name, &error))
}

pub fn delete(home: &Home, name: &str) -> Result<()> {
    match entry(home, name)?.delete_credential() {
        Ok(()) | Err(Error::NoEntry) => Ok(()),
        Err(error) => Err(unavailable(name, &error)),
    }
}

/// Whether the keychain answers at all.
pub fn probe(home: &Home) -> Result<()> {
    match entry(home, "NAME")?.get_password() {
        Ok(_) | Err(Error::NoEntry) => Ok(()),
        Err(error) => Err(unavailable("NAME", &error)),
    }
}

fn entry(home: &Home, name: &str) -> Result<Entry> {
    let folder = std::fs::canonicalize(home.path()).unwrap_or_else(|_| home.path().into());
    let account = format!("{name}@{}", &sha256(folder.as_os_str().as_encoded_bytes())[..12]);
    Entry::new("Footnote", &account)
        .map_err(|error| unavailable(name, Entry::store_status().as_ref().err().unwrap_or(&error)))
}

fn unavailable(name: &str, error: &Error) -> Problem {
    StoreProblem::NoKeychain { variable: variable(name), detail: error.to_string() }.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_becomes_a_variable() {
        assert_eq!(variable("my-model.2"), "FOOTNOTE_KEY_MY_MODEL_2");
    }

    #[test]
    fn a_pasted_key_is_trimmed_and_cannot_add_a_header() {
        assert_eq!(clean("\u{feff} sk-1\r\n").unwrap().expose_secret(), "sk-1");
        assert!(clean("sk-1\r\nX-Other: 1").is_err() && clean(" \n").is_err());
    }
}
