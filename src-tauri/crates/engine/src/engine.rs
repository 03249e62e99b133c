//! Makes the services, and hands each one the others that it uses.

use std::path::Path;
use std::sync::Arc;

use footnote_jobs::{Questions, Turns};
use footnote_process::OwnExecutable;
use footnote_protocol::Result;
use footnote_record::ActiveTurns;
use footnote_services::checker::LocalChecker;
use footnote_services::config::Config;
use footnote_services::databases::Databases;
use footnote_services::documents::Documents;
use footnote_services::library::Library;
use footnote_services::mcp::McpServers;
use footnote_services::meaning::Meaning;
use footnote_services::models::Models;
use footnote_services::parts::{PARTS, PartServices, Parts};
use footnote_services::python::Python;
use footnote_services::search::Search;
use footnote_services::web::Web;
use footnote_store::{History, Home};
use footnote_tools::Toolbox;

use crate::history::Sessions;

/// The front ends call the services in its public fields directly. It is cheap to clone.
#[derive(Clone)]
pub struct Engine {
    pub config: Config,
    pub databases: Databases,
    pub library: Library,
    pub mcp: McpServers,
    pub models: Models,
    pub parts: Parts,
    pub python: Python,
    pub search: Search,
    pub sessions: Sessions,
    pub turns: Turns,
    pub(crate) documents: Documents,
    pub(crate) web: Web,
}

impl Engine {
    /// Opens the user's data folder.
    pub fn open() -> Result<Self> {
        Self::with_home(Home::locate()?)
    }

    /// `executable` is a copy of Footnote, which is run for work that needs a process of its own.
    pub fn open_at(folder: &Path, executable: &Path) -> Result<Self> {
        OwnExecutable::name_stand_in(executable);
        Self::with_home(Home::at(folder)?)
    }

    pub fn data_folder(&self) -> &Path {
        self.config.home().path()
    }

    fn with_home(home: Home) -> Result<Self> {
        let own = OwnExecutable::current();
        let history = Arc::new(History::open(&home)?);
        let active = Arc::new(ActiveTurns::default());
        let checker = LocalChecker::new(home.path());
        let meaning = Meaning::new(home.path());
        let config = Config::new(home);
        config.upgrade_settings(history.found_version());
        let databases = Databases::new(config.clone());
        let documents = Documents::new(config.clone(), own.clone());
        let library = Library::new(config.clone(), documents.clone(), meaning.clone());
        let mcp = McpServers::new(config.clone(), own.clone());
        let models = Models::new(config.clone(), own.clone());
        let python = Python::new(config.clone());
        let search = Search::new(config.clone());
        let web = Web::new(config.clone(), documents.clone(), own);
        let sessions = Sessions::new(history.clone(), active.clone(), search.clone());
        let with_parts = PartServices {
            config: config.clone(),
            checker: checker.clone(),
            library: library.clone(),
            meaning: meaning.clone(),
            models: models.clone(),
            python: python.clone(),
            search: search.clone(),
        };
        let toolbox = Toolbox {
            config: config.clone(),
            databases: databases.clone(),
            documents: documents.clone(),
            library: library.clone(),
            mcp: mcp.clone(),
            meaning: meaning.clone(),
            python: python.clone(),
            search: search.clone(),
            web: web.clone(),
            is_for_guest: false,
        };
        let turns = Turns {
            history,
            active,
            config: config.clone(),
            questions: Questions { documents: documents.clone(), meaning },
            toolbox,
            models: models.clone(),
            library: library.clone(),
            checker,
        };
        let parts = Parts::new(PARTS, &with_parts);
        Ok(Self { config, databases, library, mcp, models, parts, python, search, sessions, turns, documents, web })
    }
}
