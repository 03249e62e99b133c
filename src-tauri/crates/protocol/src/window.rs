//! The arguments and results of the window's commands. A key goes in through a form and never comes back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::record::ItemId;
use crate::settings::{Provider, Settings};
use crate::{Problem, SessionId, Source};

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Ask {
    /// None starts a session.
    pub session: Option<SessionId>,
    pub question: String,
    pub attachments: Vec<PathBuf>,
    /// A turn to ask again: the new one takes its place and its attachments, and the old one stays in the record.
    #[ts(optional)]
    pub replaces: Option<ItemId>,
    /// A model entry to use in place of the chosen one.
    #[ts(optional)]
    pub model: Option<String>,
    /// Offer no tool that uses the web.
    #[serde(default)]
    pub offline: bool,
}

/// A snapshot cut at the edges of its highlights, since the window cannot count UTF-8 bytes cheaply.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SnapshotView {
    pub source: Source,
    #[ts(type = "string")]
    pub taken: Timestamp,
    pub hash: String,
    pub parts: Vec<TextPart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TextPart {
    pub text: String,
    pub highlighted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Md,
    Json,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SettingsView {
    pub path: String,
    /// The defaults, if the file has a `problem`.
    pub settings: Settings,
    pub problem: Option<Problem>,
    /// For each model entry and service.
    pub keys: BTreeMap<String, KeyState>,
    /// Every search provider: those switched on in their order, then the rest.
    pub providers: Vec<ProviderView>,
    /// The local entailment model.
    pub checker: Progress,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProviderView {
    pub provider: Provider,
    pub is_on: bool,
    pub key: KeyUse,
    /// It is on and has the address or key that it needs, so it may see the user's queries.
    pub is_ready: bool,
    /// Why it is passed over for now, if it has kept failing.
    pub resting: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KeyUse {
    Never,
    Optional,
    Required,
}

/// How much of an optional part is on the disk. It is installed when `done` equals `total`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum KeyState {
    Missing,
    Saved,
    Environment {
        variable: String,
    },
    /// There is no keychain, or the key was saved for another address.
    Unusable {
        problem: Problem,
    },
}

#[derive(Clone, Deserialize, TS)]
pub struct ModelForm {
    /// The name under `[models]`: letters, digits, `-` and `_`.
    pub entry: String,
    pub url: String,
    pub name: String,
    /// None keeps the saved key.
    pub key: Option<String>,
}

#[derive(Clone, Deserialize, TS)]
pub struct SearchForm {
    /// Empty switches SearXNG off.
    pub url: String,
    pub user: Option<String>,
    /// A token, or the user's password. None keeps the saved one, and an empty one is a test with no login.
    pub key: Option<String>,
}
