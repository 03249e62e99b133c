//! The arguments and results of the window's commands. A key goes in through a form and never comes back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::library::{Original, Scope};
use crate::parts::Progress;
use crate::project::ProjectId;
use crate::record::{Effort, ItemId, Job};
use crate::revision::Revision;
use crate::settings::{Price, Settings, ToolMode, WireProtocol};
use crate::{Block, Place, Problem, SessionId, Source};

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
    #[serde(default)]
    #[ts(optional, as = "Option<Scope>")]
    pub scope: Scope,
    /// To check a draft, give it as the one attachment or else as the question. To resume a session's unfinished
    /// research, ask its question again with no `replaces`.
    #[serde(default)]
    #[ts(optional, as = "Option<Job>")]
    pub job: Job,
    /// Only a plain answer has a choice of effort.
    #[serde(default)]
    #[ts(optional, as = "Option<Effort>")]
    pub effort: Effort,
    /// For [`Job::Revise`]. Only an instruction needs a `question`.
    #[ts(optional)]
    pub revision: Option<Revision>,
    /// The session is put in this project. Otherwise it stays where it is.
    #[ts(optional)]
    pub project: Option<ProjectId>,
    /// For [`Job::Grid`]: all of the grid's questions.
    #[serde(default)]
    #[ts(optional, as = "Option<Vec<String>>")]
    pub columns: Vec<String>,
}

impl Ask {
    pub fn uses_web(&self) -> bool {
        !self.offline && self.scope != Scope::Library
    }
}

/// What the native menus ask of the window. Its label is the message `menu-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MenuCommand {
    NewSession,
    Attach,
    Export,
    Import,
    BackUp,
    Settings,
    Find,
    FindNext,
    FindPrevious,
    SearchHistory,
    ToggleSidebar,
    Library,
    Activity,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Doctor,
    Shortcuts,
}

/// A snapshot cut at the edges of its highlights, since the window cannot count UTF-8 bytes cheaply.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SnapshotView {
    pub source: Source,
    #[ts(type = "string")]
    pub taken: Timestamp,
    pub hash: String,
    pub parts: Vec<TextPart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub original: Option<Original>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TextPart {
    pub text: String,
    pub highlighted: bool,
    /// The page that begins with this part.
    pub page: Option<usize>,
    /// The slide, sheet or heading that begins with this part.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct WorkspaceFile {
    /// Within the workspace, with `/` between its parts.
    pub path: String,
    pub bytes: u64,
    /// It is of a kind that the system would show and not run.
    pub can_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Md,
    Html,
    Docx,
    Pdf,
    Bib,
    Ris,
    Json,
}

/// What to export, and how.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ExportChoices {
    /// None means every turn, each in its newest version.
    #[ts(optional)]
    pub turn: Option<ItemId>,
    /// Leaves out marks, quoted passages, the appendix and working tables.
    #[serde(default)]
    #[ts(optional, as = "Option<bool>")]
    pub clean: bool,
    /// The name of a citation style, or the path of a CSL file.
    #[ts(optional)]
    pub style: Option<String>,
}

/// A document as it would be exported.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ExportPreview {
    pub blocks: Vec<Block>,
    /// How many of its sentences did not pass the check.
    pub marked: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SettingsView {
    pub path: String,
    /// If the file has a `problem`, these are its sound settings.
    pub settings: Settings,
    pub problem: Option<Problem>,
    /// For each model entry and service.
    pub keys: BTreeMap<String, KeyState>,
    /// Every search provider: those switched on in their order, then the rest.
    pub providers: Vec<ProviderView>,
    /// How much is on the disk of each optional part that is one download, by the name of the part.
    pub downloads: BTreeMap<String, Progress>,
    /// The English-only checker of an earlier release is on the disk. It is not used, and the new one replaces it.
    pub has_old_checker: bool,
    /// The browser that `browse` would use.
    pub browser: Option<String>,
    /// The providers of models that Footnote knows.
    pub presets: Vec<Preset>,
    /// The host of the chosen model, unless it runs on this computer or its network.
    pub model_host: Option<String>,
    /// No model has been chosen or declined, and nothing has been asked yet.
    pub is_first_run: bool,
    /// What the models have cost in this calendar month.
    pub spent_millionths: u64,
}

/// What fills in the form for a known provider of models.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Preset {
    /// Also the name of its dialect, and a good name for its entry.
    pub id: String,
    pub label: String,
    pub protocol: WireProtocol,
    pub url: String,
    /// Where to get a key. None for a server on the user's own computer, which needs none.
    pub key_url: Option<String>,
    /// Based in mainland China.
    pub is_chinese: bool,
}

/// An Ollama or LM Studio that is running on this computer.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FoundServer {
    /// With the address at which it was found.
    pub preset: Preset,
    pub models: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProviderView {
    /// This is also the name of its key. Its words are `provider-NAME`.
    pub provider: String,
    pub is_on: bool,
    /// It has a tool of its own, and so no place in the order of the web searches.
    pub is_catalogue: bool,
    pub key: KeyUse,
    /// The page where the user can get a key.
    pub key_page: Option<String>,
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
    pub protocol: WireProtocol,
    /// A preset's id. None leaves it to the address.
    pub dialect: Option<String>,
    pub url: String,
    pub name: String,
    pub tools: ToolMode,
    /// None asks the server.
    pub context_tokens: Option<usize>,
    #[ts(optional)]
    pub price: Option<Price>,
    /// None is the default.
    #[ts(optional)]
    pub timeout_seconds: Option<u32>,
    /// None keeps the saved key.
    pub key: Option<String>,
}

/// The settings of the same names, under `[web]` and `[downloads]`.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct WebForm {
    pub proxy: String,
    pub browser: String,
    pub api_hosts: Vec<String>,
    pub allow_hosts: Vec<String>,
    pub mirror: String,
    pub github_mirror: String,
}

#[derive(Clone, Deserialize, TS)]
pub struct SearchForm {
    /// Empty switches SearXNG off.
    pub url: String,
    pub user: Option<String>,
    /// A token, or the user's password. None keeps the saved one, and an empty one is a test with no login.
    pub key: Option<String>,
}

#[derive(Clone, Deserialize, TS)]
pub struct DatabaseForm {
    /// The name under `[databases]`: letters, digits, `-` and `_`.
    pub entry: String,
    pub url: String,
    pub meaning: String,
    /// None keeps the saved one.
    pub password: Option<String>,
}
