//! The contents of `settings.toml`. Every key has a default, and keys that this version does not know are ignored.

use std::collections::BTreeMap;

use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

use crate::record::Effort;

/// The value of `model` that means no model.
pub const NO_MODEL: &str = "none";
pub const SEARXNG: &str = "searxng";
pub const WOLFRAM: &str = "wolfram";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// The format of the file. Footnote writes it along with `search.providers`.
    #[ts(skip)]
    pub version: u32,
    /// A name under `models`, or "none".
    pub model: String,
    /// What the user wants of every answer, in their own words.
    pub instructions: String,
    pub interface: InterfaceSettings,
    pub models: BTreeMap<String, ModelSettings>,
    pub search: SearchSettings,
    pub services: BTreeMap<String, ServiceSettings>,
    pub web: WebSettings,
    pub check: CheckSettings,
    pub python: PythonSettings,
    pub databases: BTreeMap<String, DatabaseSettings>,
    pub library: LibrarySettings,
    /// It may hold secrets that were written by hand, so the web view never gets it.
    #[serde(skip_serializing)]
    #[ts(skip)]
    pub mcp: BTreeMap<String, McpSettings>,
    pub downloads: DownloadSettings,
    pub limits: Limits,
    pub spending: SpendingSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 0,
            model: NO_MODEL.into(),
            instructions: String::new(),
            interface: InterfaceSettings::default(),
            models: BTreeMap::new(),
            search: SearchSettings::default(),
            services: BTreeMap::new(),
            web: WebSettings::default(),
            check: CheckSettings::default(),
            python: PythonSettings::default(),
            databases: BTreeMap::new(),
            library: LibrarySettings::default(),
            mcp: BTreeMap::new(),
            downloads: DownloadSettings::default(),
            limits: Limits::default(),
            spending: SpendingSettings::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct InterfaceSettings {
    pub language: LanguageChoice,
    pub theme: Theme,
    /// In per cent, from 50 to 300.
    pub zoom: u16,
}

impl InterfaceSettings {
    pub fn zoom_factor(self) -> f64 {
        f64::from(self.zoom.clamp(50, 300)) / 100.0
    }
}

impl Default for InterfaceSettings {
    fn default() -> Self {
        Self { language: LanguageChoice::System, theme: Theme::System, zoom: 100 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LanguageChoice {
    System,
    En,
    Zh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ModelSettings {
    pub protocol: WireProtocol,
    pub url: String,
    /// For `local`, an id from the list of local models or the path of a GGUF file.
    pub name: String,
    /// Whose rules the server follows, where its address does not tell.
    pub dialect: Option<String>,
    pub tools: ToolMode,
    pub context_tokens: Option<usize>,
    /// Whether the model can see pictures. None asks the server, or else tries.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub vision: Option<bool>,
    /// How long the model may send nothing. Reading a long prompt on a CPU takes minutes.
    pub timeout_seconds: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub price: Option<Price>,
}

/// What a million tokens cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Price {
    #[serde(deserialize_with = "money")]
    pub input: f64,
    #[serde(deserialize_with = "money")]
    pub output: f64,
}

impl Price {
    /// In millionths. A long job mostly reads, so a tenth of its tokens is taken to be written.
    pub fn estimate(self, tokens: u64) -> u64 {
        (tokens as f64 * (self.input * 0.9 + self.output * 0.1)).round() as u64
    }
}

const MOST_MONEY: f64 = 1e9;

fn money<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let amount = f64::deserialize(deserializer)?;
    (0.0..=MOST_MONEY).contains(&amount).then_some(amount).ok_or_else(|| D::Error::custom("not an amount of money"))
}

fn optional_money<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    Option::<f64>::deserialize(deserializer)?.map(|amount| money(amount.into_deserializer())).transpose()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SpendingSettings {
    /// The sign that is shown before an amount. Every price is in this one currency.
    pub currency: String,
    /// Once a calendar month has cost this much, no model that has a price is asked.
    #[serde(deserialize_with = "optional_money")]
    pub monthly_cap: Option<f64>,
}

impl Default for SpendingSettings {
    fn default() -> Self {
        Self { currency: "$".into(), monthly_cap: None }
    }
}

impl ModelSettings {
    /// A model file's folder is nobody's business in an export.
    pub fn shown_name(&self) -> &str {
        let is_local = self.protocol == WireProtocol::Local;
        self.name.rsplit(['/', '\\']).next().filter(|_| is_local).unwrap_or(&self.name)
    }
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self {
            protocol: WireProtocol::Chat,
            url: String::new(),
            name: String::new(),
            dialect: None,
            tools: ToolMode::Auto,
            context_tokens: None,
            vision: None,
            price: None,
            timeout_seconds: 120,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WireProtocol {
    Chat,
    Responses,
    Anthropic,
    Ollama,
    /// A llama-server that Footnote runs itself.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ToolMode {
    Auto,
    Native,
    Schema,
    Pipeline,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SearchSettings {
    /// The names of the providers that are on, in order of preference. None means the user's own SearXNG if there is one,
    /// and else all of them, in the usual order.
    pub providers: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ServiceSettings {
    pub url: Option<String>,
    /// With a user, the service's key is sent as that user's password; without, as a bearer token.
    pub user: Option<String>,
    /// Footnote runs the service itself, in a container.
    pub managed: bool,
    /// The container's image, in place of the usual one.
    pub image: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct WebSettings {
    /// Private hosts whose pages may be opened, as written, on any port.
    pub allow_hosts: Vec<String>,
    /// Sites, with their subdomains, that are left out of results and never opened.
    pub block_sites: Vec<String>,
    /// If there are any, every other site is.
    pub only_sites: Vec<String>,
    /// The hosts that `http_request` may call, as written, on any port.
    pub api_hosts: Vec<String>,
    /// Empty for the system's, "none", or an address that begins with http://, https:// or socks5://.
    pub proxy: String,
    /// Empty to look for Chrome, Edge or Chromium, "off", or the program's path.
    pub browser: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Limits {
    /// Steps with tool calls in one turn, after which the model must answer.
    pub steps: u32,
    pub searches: u32,
}

impl Limits {
    /// The saved limits are those of a standard answer.
    pub fn for_effort(&self, effort: Effort) -> Self {
        let scaled = |limit: u32| match effort {
            Effort::Quick => limit.div_ceil(3),
            Effort::Standard => limit,
            Effort::Thorough => limit.saturating_mul(3),
        };
        Self { steps: scaled(self.steps), searches: scaled(self.searches) }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 12, searches: 6 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct CheckSettings {
    /// Have a model read each sentence beside its passages.
    pub judge: bool,
    /// The entry under `models` that judges in place of the answer's writer.
    pub model: Option<String>,
    /// Let the writer mend unsupported sentences, once.
    pub repair: bool,
}

impl Default for CheckSettings {
    fn default() -> Self {
        Self { judge: true, model: None, repair: true }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct DownloadSettings {
    /// Stands in for https://huggingface.co, and for conda-forge if it has that under `/conda-forge`.
    pub mirror: Option<String>,
    /// Stands in for https://github.com, where llama.cpp comes from.
    pub github_mirror: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct PythonSettings {
    pub engine: PythonEngine,
    pub timeout_seconds: u64,
    pub memory_megabytes: u64,
    /// A container image with `python3` in it, in place of the one that Footnote builds.
    pub image: Option<String>,
}

impl Default for PythonSettings {
    fn default() -> Self {
        Self { engine: PythonEngine::Auto, timeout_seconds: 30, memory_megabytes: 1024, image: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PythonEngine {
    Auto,
    /// Or Podman.
    #[serde(alias = "podman")]
    Docker,
    Bubblewrap,
    Off,
}

/// An MCP server: either a command or an address.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct McpSettings {
    pub command: String,
    pub args: Vec<String>,
    /// The folder that the command runs in.
    pub cwd: String,
    #[serde(deserialize_with = "secret_values")]
    pub env: BTreeMap<String, String>,
    pub url: String,
    #[serde(deserialize_with = "secret_values")]
    pub headers: BTreeMap<String, String>,
    /// The variables or headers whose values are the keys `mcp.SERVER.NAME`.
    pub secrets: Vec<String>,
    pub enabled: bool,
    /// "off", "ask" or "always:DIGEST", by the server's own name for the tool.
    pub tools: BTreeMap<String, String>,
}

/// The usual error for a wrong type would quote the value.
fn secret_values<'de, D: serde::Deserializer<'de>>(table: D) -> Result<BTreeMap<String, String>, D::Error> {
    let serde_json::Value::Object(values) = Deserialize::deserialize(table)? else {
        return Err(serde::de::Error::custom("expected a table of names and values"));
    };
    let spelled = |value: serde_json::Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    Ok(values.into_iter().map(|(name, value)| (name, spelled(value))).collect())
}

impl Default for McpSettings {
    fn default() -> Self {
        let (command, args, cwd, env, url, headers, secrets, tools) = Default::default();
        Self { command, args, cwd, env, url, headers, secrets, enabled: true, tools }
    }
}

impl std::fmt::Debug for McpSettings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("McpSettings").field("command", &self.command).finish_non_exhaustive()
    }
}

/// A PostgreSQL database. Its password is the key that is named after its entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct DatabaseSettings {
    /// Such as `postgresql://reader@db.example.org:5432/shop?sslmode=require`, with no password.
    pub url: String,
    /// What the user says that it holds.
    pub meaning: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct LibrarySettings {
    /// Read scans with Tesseract, where it is installed. It holds for attachments and `read` too.
    pub ocr: bool,
}

impl Default for LibrarySettings {
    fn default() -> Self {
        Self { ocr: true }
    }
}
