//! The plain data that Footnote's parts exchange. Nothing here does I/O.
//!
//! The types in [`record`] are stored in users' databases and exports, and so are the [`Problem`]s, [`Activity`]s and
//! checks inside them: add to them freely, but rename or remove nothing without a migration.

mod activity;
pub mod chart;
mod check;
pub mod doctor;
mod document;
mod document_table;
mod exhibit;
pub mod grid;
pub mod history;
pub mod library;
pub mod mcp;
mod name;
pub mod parts;
mod problem;
pub mod project;
pub mod record;
pub mod research;
pub mod revision;
pub mod settings;
mod source;
pub mod table;
mod text;
mod text_parts;
mod title;
mod view;
pub mod window;
mod words;
mod work;

pub use activity::Activity;
pub use check::{Aside, CitedCell, Derivation, Difference, Evidence, Flag, Method, SentenceCheck, Verdict};
pub use document::{Align, Block, Cite, FIRST_HEADING, Inline, ListItem, Row, Sentence, Style};
pub use document_table::{DocumentTable, TableRow};
pub use exhibit::{Exhibit, Picture, Pod, PodPart, WolframResult};
pub use name::Name;
pub use problem::{
    AgentProblem, ArchiveProblem, FileProblem, JobProblem, LibraryProblem, McpProblem, ModelProblem, Problem,
    PythonProblem, ReaderProblem, Result, SearchProblem, SetupProblem, StoreProblem, TableProblem, ToolProblem,
    WebProblem,
};
pub use source::{Excerpt, Outline, Pagination, Place, Snapshot, SnapshotId, Source, SourceId, SourceKind, Span};
pub use text::{abridged, is_han, one_line};
pub use text_parts::text_parts;
pub use title::Title;
pub use view::{CallStep, Event, Figure, Session, SessionId, SessionSummary, Step, Turn, TurnStatus, Version};
pub use words::{Explanation, Language};
pub use work::{Work, WorkKind};
