//! The one type that holds a problem of any layer.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::agent::AgentProblem;
use super::archive::ArchiveProblem;
use super::file::FileProblem;
use super::job::JobProblem;
use super::library::LibraryProblem;
use super::mcp::McpProblem;
use super::model::ModelProblem;
use super::python::PythonProblem;
use super::reader::ReaderProblem;
use super::search::SearchProblem;
use super::setup::SetupProblem;
use super::store::StoreProblem;
use super::table::TableProblem;
use super::tool::ToolProblem;
use super::web::WebProblem;
use crate::Language;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

macro_rules! any_of {
    ($($layer:ident($problems:ident),)*) => {
        /// A failure, as a code with parameters. Its words are `problem-CODE` in `locales/LANGUAGE/engine.ftl`.
        ///
        /// The window picks the button that fixes a problem by the code's first word: `model`, `search` or `settings`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
        #[serde(tag = "code", content = "params", rename_all = "snake_case")]
        pub enum Problem {
            Usage { detail: String },
            Internal { detail: String },
            Stopped,
            $(#[serde(untagged)] $layer($problems),)*
        }

        impl Problem {
            pub fn code(&self) -> &'static str {
                match self {
                    Self::Usage { .. } => "usage",
                    Self::Internal { .. } => "internal",
                    Self::Stopped => "stopped",
                    $(Self::$layer(problem) => problem.code(),)*
                }
            }

            pub fn all_codes() -> Vec<&'static str> {
                [&["usage", "internal", "stopped"], $($problems::CODES),*].concat()
            }
        }

        $(impl From<$problems> for Problem {
            fn from(problem: $problems) -> Self {
                Self::$layer(problem)
            }
        })*
    };
}

any_of! {
    Store(StoreProblem),
    File(FileProblem),
    Reader(ReaderProblem),
    Web(WebProblem),
    Model(ModelProblem),
    Search(SearchProblem),
    Setup(SetupProblem),
    Library(LibraryProblem),
    Mcp(McpProblem),
    Python(PythonProblem),
    Table(TableProblem),
    Agent(AgentProblem),
    Tool(ToolProblem),
    Job(JobProblem),
    Archive(ArchiveProblem),
}

impl Problem {
    /// This gives the error's kind and not its text, which may name a temporary file.
    pub fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Self {
        FileProblem::Unwritable { path: path.display().to_string(), detail: error.kind().to_string() }.into()
    }

    pub fn unreadable(path: &std::path::Path, error: &std::io::Error) -> Self {
        let path = path.display().to_string();
        match error.kind() {
            std::io::ErrorKind::NotFound => FileProblem::Missing { path }.into(),
            _ => FileProblem::Unreadable { path, detail: error.to_string() }.into(),
        }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Language::English.explain(self).message)
    }
}

impl std::error::Error for Problem {}
