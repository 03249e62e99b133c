//! Keys, in the OS keychain or the environment and nowhere else.
//!
//! A keychain entry belongs to one data folder and remembers the origin that it was saved for, so that editing an
//! address never sends the old key to the new host. These calls can wait on an unlock dialog.

use footnote_protocol::{Problem, Result, StoreProblem};
use keyring::{Entry, Error};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Home, sha256};

#[derive(Serialize, Deserialize)]
struct Saved {
    /// None for a key that was saved before its address was known. Its first use settles it.
    origin: Option<String>,
    key: String,
    /// The ends of the names of the entries that hold a long key, in place of `key`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<String>,
}

/// An entry of Windows' Credential Manager holds 2,560 bytes, and a character may take four.
const PIECE_CHARS: usize = 600;
const ENTRY_UTF16_UNITS: usize = 1280;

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
    let Some(mut saved) = saved(home, name)? else { return Ok(None) };
    for piece in &saved.pieces {
        saved.key += &read(home, name, piece)?.ok_or(StoreProblem::KeyMalformed)?;
    }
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

/// The key's own entry is written after its pieces, which have new names, so a failure leaves the old key whole.
pub fn set(home: &Home, name: &str, origin: Option<&str>, key: &SecretString) -> Result<()> {
    let earlier = pieces_of(home, name);
    let mut saved = Saved { origin: origin.map(Into::into), key: key.expose_secret().into(), pieces: Vec::new() };
    if json!(saved).to_string().encode_utf16().count() > ENTRY_UTF16_UNITS {
        let characters: Vec<char> = std::mem::take(&mut saved.key).chars().collect();
        for text in characters.chunks(PIECE_CHARS) {
            let piece = format!("#{:08x}", fastrand::u32(..));
            write(home, name, &piece, &String::from_iter(text))?;
            saved.pieces.push(piece);
        }
    }
    write(home, name, "", &json!(saved).to_string())?;
    earlier.iter().try_for_each(|piece| remove(home, name, piece))
}

pub fn delete(home: &Home, name: &str) -> Result<()> {
    pieces_of(home, name).iter().try_for_each(|piece| remove(home, name, piece))?;
    remove(home, name, "")
}

/// Whether the keychain answers at all.
pub fn probe(home: &Home) -> Result<()> {
    read(home, "NAME", "").map(drop)
}

fn saved(home: &Home, name: &str) -> Result<Option<Saved>> {
    let parse = |text: String| serde_json::from_str(&text).map_err(|_| StoreProblem::KeyMalformed.into());
    read(home, name, "")?.map(parse).transpose()
}

fn pieces_of(home: &Home, name: &str) -> Vec<String> {
    saved(home, name).ok().flatten().map(|saved| saved.pieces).unwrap_or_default()
}

fn read(home: &Home, name: &str, piece: &str) -> Result<Option<String>> {
    match entry(home, name, piece)?.get_password() {
        Ok(text) => Ok(Some(text)),
        Err(Error::NoEntry) => Ok(None),
        Err(error) => Err(unavailable(name, &error)),
    }
}

fn write(home: &Home, name: &str, piece: &str, text: &str) -> Result<()> {
    entry(home, name, piece)?.set_password(text).map_err(|error| unavailable(name, &error))
}

fn remove(home: &Home, name: &str, piece: &str) -> Result<()> {
    match entry(home, name, piece)?.delete_credential() {
        Ok(()) | Err(Error::NoEntry) => Ok(()),
        Err(error) => Err(unavailable(name, &error)),
    }
}

/// `piece` is empty for the key's own entry.
fn entry(home: &Home, name: &str, piece: &str) -> Result<Entry> {
    let folder = std::fs::canonicalize(home.path()).unwrap_or_else(|_| home.path().into());
    let account = format!("{name}@{}{piece}", &sha256(folder.as_os_str().as_encoded_bytes())[..12]);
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
