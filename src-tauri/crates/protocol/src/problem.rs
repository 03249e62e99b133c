//! Every failure that a person or a model is told about.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Language;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// A failure, as a code with parameters. Its words are `problem-CODE` in `locales/LANGUAGE/engine.ftl`.
///
/// The window picks the button that fixes a problem by the code's first word: `model`, `search` or `settings`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, strum::VariantNames, strum::IntoStaticStr)]
#[serde(tag = "code", content = "params", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Problem {
    Usage { detail: String },
    EmptyQuestion,
    QuestionTooLong { limit: usize },
    TooManyAttachments { limit: usize },
    Internal { detail: String },

    SettingsInvalid { path: String, detail: String },
    Database { path: String, detail: String },
    InstructionsTooLong { limit: usize },
    LimitOutOfRange { least: u32, most: u32 },
    DatabaseNewer { path: String },
    DatabaseDamaged { path: String, detail: String },
    DatabaseSetAside { path: String },
    TitleUnfit { limit: usize },
    NoSuchSession { session: String },
    SessionBusy { session: String },

    NoKeychain { variable: String, detail: String },
    KeyMalformed,
    KeyForOtherAddress { name: String, origin: String },

    FileMissing { path: String },
    FileIsFolder { path: String },
    FileUnreadable { path: String, detail: String },
    FileUnwritable { path: String, detail: String },
    FileExists { path: String },
    NoOpener { target: String, detail: String },
    TooLarge { name: String, megabytes: usize },
    TooDeep { name: String, limit: usize },
    TooSlowToRead { name: String },
    UnsupportedContent { name: String, kind: String },
    NoText { name: String },
    NoTextLayer { name: String },
    NeedsPassword { name: String },
    WrongPassword { name: String },
    PdfBroken { name: String, detail: String },
    TooManyPages { name: String, limit: usize },
    DocumentBroken { name: String, detail: String },
    CopyProtected { name: String },
    OcrFailed { name: String, detail: String },
    OriginalGone { name: String },
    NoSuchPage { page: usize, pages: usize },
    OutsideWorkspace { path: String },

    PageCookieWall { name: String },
    PageBotCheck { name: String },
    PageLogin { name: String },
    PageNeedsScripts { name: String },
    NotAFeed { name: String },

    BadAddress { url: String },
    AddressHasPassword,
    PrivateAddress { host: String },
    SiteExcluded { host: String },
    Unreachable { host: String, detail: String },
    TimedOut { host: String },
    TooManyRedirects { url: String, limit: usize },
    HttpStatus { url: String, status: u16 },
    SettingsProxyInvalid,
    RequestRefused { url: String, status: u16, detail: String },
    HostNotListed { host: String, listed: String },

    NoBrowser,
    BrowserFailed { detail: String },
    NoSuchElement { target: String },

    ModelNotSetUp,
    ModelUnknown { name: String, known: String },
    ModelEntryInvalid { name: String },
    ModelUnreachable { url: String, detail: String },
    ModelWrongAddress { url: String, detail: String },
    ModelKeyMissing { name: String, variable: String },
    ModelKeyRejected { detail: String },
    ModelForbidden { detail: String },
    ModelNotFound { name: String, detail: String },
    ModelRateLimited { detail: String },
    ModelNoCredit { detail: String },
    ModelOverloaded { detail: String },
    ModelContextFull { detail: String },
    ModelRejected { detail: String },
    ModelStalled { seconds: u64 },
    ModelCutOff,
    ModelEndless { megabytes: usize },
    ModelFiltered,
    ModelSilent,
    ModelNoTools { detail: String },
    ModelGarbledCall,
    ModelDialectUnknown { name: String, known: String },
    ModelContextTooSmall { tokens: usize },
    ModelNotInstalled { name: String },
    ModelFileInvalid { path: String },
    ModelServerFailed { detail: String },

    SearchNotSetUp,
    SearchUnreachable { url: String, detail: String },
    SearchJsonOff { url: String },
    SearchLimited { url: String },
    SearchLogin { url: String },
    SearchWrongAddress { url: String },
    SearchBlocked { engines: String },
    SearchFailed { status: u16, detail: String },
    SearchServiceUnreachable { service: String, detail: String },
    SearchServiceNotReady { service: String },
    SearchServiceSlow { service: String },
    SearchServiceBlocked { service: String },
    SearchServiceUnreadable { service: String, detail: String },
    SearchKeyRejected { service: String },
    SearchQuotaSpent { service: String },
    SearchAllBlocked,
    SearchAllUnreadable,
    SearchAllFailed,
    NothingToQuote,

    NothingToResume { session: String },
    DraftHasNoClaims,
    DraftTooLong { limit: usize },
    OneDraftAtATime,

    ArchiveInvalid { path: String, detail: String },
    ArchiveNewer { path: String },
    SnapshotAltered { source: u32, title: String },
    NoSuchTurn { turns: usize },
    NoBrowserToPrint,

    RepairLostTheAnswer,
    RepairChangedNothing,
    JudgeReplyUnclear,
    ClaimsInvalid { path: String, line: usize, detail: String },
    CheckerBroken { detail: String },
    DownloadNotConfirmed { megabytes: u64 },
    DownloadBusy,
    DownloadBrokeOff { name: String, detail: String },
    DownloadDamaged { name: String },
    NoSpace { path: String, needed_megabytes: u64, free_megabytes: u64 },
    PackagesFailed { detail: String },
    NoContainerEngine { detail: String },
    ImagePullFailed { image: String, detail: String },
    ContainerFailed { engine: String, detail: String },
    SearchContainerMissing,
    SearchContainerSilent { detail: String },

    LibraryEmpty,
    NotInLibrary { path: String },
    NoSuchDocument { id: String },
    EmbedderBroken { detail: String },

    McpFailed { server: String, detail: String },
    McpSlow { server: String, seconds: u64 },
    McpEnded { server: String },
    McpUnauthorized { server: String },
    McpCommandMissing { server: String, command: String },
    McpSecretMissing { server: String, name: String, variable: String },
    McpTooManyTools { server: String, limit: usize },
    McpToolFailed { server: String, tool: String, detail: String },
    McpNotApproved { server: String, tool: String },
    McpUnknown { server: String },
    McpInvalid { server: String },
    McpNameInvalid { name: String },
    McpJsonInvalid { detail: String },
    McpJsonEmpty,
    McpOldTransport { server: String },

    UnknownTool { tool: String, known: String },
    BadArguments { tool: String, detail: String },
    ToolTimedOut { tool: String, seconds: u64 },
    ToolCrashed { tool: String, detail: String },
    ToolOverLimit { tool: String, limit: u32 },
    ToolKeepsFailing { tool: String },
    TooManyCalls { limit: u32 },
    OutOfSteps,
    NotApproved { url: String },
    Stopped,

    Calculation { expression: String, detail: String },
    UnitsMismatch { expression: String, detail: String },
    UnknownTimeZone { name: String },
    WolframKeyMissing,
    WolframKeyRejected,
    WolframNotUnderstood { query: String, suggestions: String },
    WolframStillNotUnderstood { query: String },
    WolframFailed { detail: String },

    PythonNoSandbox { detail: String },
    PythonNotInstalled { engine: String },
    PythonSandboxFailed { engine: String, detail: String },
    PythonImageFailed { detail: String },
    CodeFailed { status: i64 },
    CodeTimedOut { seconds: u64 },
    CodeOutOfMemory { megabytes: u64 },
    CodeOutputFlood { megabytes: u64 },
    CodeTooManyProcesses { limit: u64 },
    CodeDiskFull { megabytes: u64, files: u64 },
    NotInWorkspace { path: String, files: String },
    FileReadOnly { path: String },
    FileNotOpened { path: String },

    TableEmpty { name: String },
    TablesDamaged { path: String },
    TableUnreadable { name: String, detail: String },
    TableTooLarge { name: String, rows: u64, columns: u64 },
    TableNotFromFile { name: String },
    NoSuchTable { name: String, known: String },
    NoSuchColumn { name: String, known: String },
    SqlFailed { detail: String, schema: String },
    SqlReadOnly,
    SqlTimedOut { seconds: u64 },
    SqlTooMuch { rows: u64, megabytes: u64 },
    SqlNotNumber { column: String, cell: String },
    SqlNotDate { column: String, cell: String },
    SqlDateAsNumber { column: String, cell: String },
    SqlNumberWithText { column: String, text: String },
    SqlDateWithText { column: String, text: String },
    SqlUnclearDivision { division: String, fraction: String, whole: String },
    DatabaseUnknown { name: String, known: String },
    DatabaseAddressInvalid,
    DatabaseUnreachable { name: String, detail: String },
    ChartNeedsNumbers { column: String },
    ChartUnfit { detail: String },
    ChartTooLarge { what: String, limit: usize },
    NoSuchPlace { name: String },
    WeatherFailed { detail: String },

    NoSuchPart { part: usize, parts: usize },
}

impl Problem {
    /// The error's kind and not its text, which may name a temporary file.
    pub fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Self {
        Self::FileUnwritable { path: path.display().to_string(), detail: error.kind().to_string() }
    }

    pub fn unreadable(path: &std::path::Path, error: &std::io::Error) -> Self {
        let path = path.display().to_string();
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::FileMissing { path },
            _ => Self::FileUnreadable { path, detail: error.to_string() },
        }
    }

    pub fn code(&self) -> &'static str {
        self.into()
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Language::English.explain(self).message)
    }
}

impl std::error::Error for Problem {}
