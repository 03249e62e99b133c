//! Footnote itself, behind one facade that both the window and the command use.
//!
//! A question becomes a [`turn`]: the agent loop asks the model, the [`registry`] runs the [`tools`] that it calls, and
//! everything is appended to the record. What the front ends show is derived from that record by [`view`].

mod checking;
mod child;
mod configure;
mod doctor;
mod drafts;
mod export;
mod files;
mod history;
mod library;
mod logging;
mod material;
mod mcp;
mod meaning;
mod originals;
mod parts;
mod prompt;
mod reading;
mod registry;
mod research;
mod searching;
mod services;
mod snapshots;
mod storage;
mod tables;
mod tools;
mod turn;
mod view;
mod writer;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use footnote_models::Abilities;
use footnote_net::Net;
use footnote_process::OwnExecutable;
use footnote_protocol::parts::Part;
use footnote_protocol::{Language, Result, SessionId, abridged};
use footnote_sandbox::Sandbox;
use footnote_setup::{LocalRuntime, PrivateSearxng, blocking};
use footnote_store::{History, Home, SearchMemory};
use tokio_util::sync::CancellationToken;

pub use checking::{CheckedClaim, CheckedClaims};
pub use child::serve_if_child;
pub use export::{Export, Imported, Landing, RecheckedClaim, file_name, file_stem, is_archive};
pub use footnote_models::ToolSpec;
pub use footnote_reader::Document;
pub use footnote_setup::{Report, usual_region};
pub use footnote_store::write_whole;
pub use logging::Verbosity;
pub use mcp::{Guest, Served};
pub use parts::ModelSetup;
pub use turn::Running;

/// Cheap to clone. Settings are read anew for each use, so an edit needs no restart.
#[derive(Clone)]
pub struct Engine {
    home: Home,
    history: Arc<History>,
    /// Held while the history is indexed.
    indexing: Arc<Mutex<()>>,
    search_memory: Arc<SearchMemory>,
    /// Use [`Self::net`], which has the proxy of the settings.
    connections: Net,
    own: OwnExecutable,
    running: Arc<Mutex<HashMap<SessionId, Arc<turn::Controls>>>>,
    /// Cancelling one ends the installation that is under way.
    setups: Arc<Mutex<HashMap<Part, CancellationToken>>>,
    local: LocalRuntime,
    searxng: PrivateSearxng,
    sandbox: Sandbox,
    mcp: mcp::Pool,
    /// It works for another assistant: see [`Guest`].
    is_guest: bool,
    /// Of hosted models, by [`footnote_models::Model::author`].
    abilities: Arc<Mutex<HashMap<String, Abilities>>>,
    checks: Arc<checking::Checks>,
    shelf: Arc<library::Shelf>,
    meaning: meaning::Meaning,
}

impl Engine {
    /// Opens the user's data folder.
    pub fn open() -> Result<Self> {
        Self::with_home(Home::locate()?, OwnExecutable::current())
    }

    /// `executable` is a Footnote, to be run for what needs a process of its own.
    pub fn open_at(folder: &Path, executable: &Path) -> Result<Self> {
        Self::with_home(Home::at(folder)?, OwnExecutable(executable.into()))
    }

    fn with_home(home: Home, own: OwnExecutable) -> Result<Self> {
        Ok(Self {
            history: Arc::new(History::open(&home)?),
            search_memory: Arc::new(SearchMemory::new(&home)),
            local: LocalRuntime::new(home.path(), own.clone()),
            sandbox: Sandbox::new(home.path()),
            searxng: PrivateSearxng::new(home.path()),
            meaning: meaning::Meaning::new(home.path()),
            indexing: Arc::default(),
            shelf: Arc::default(),
            home,
            connections: Net::default(),
            own,
            mcp: mcp::Pool::default(),
            is_guest: false,
            running: Arc::default(),
            setups: Arc::default(),
            abilities: Arc::default(),
            checks: Arc::default(),
        })
    }

    pub fn data_folder(&self) -> &Path {
        self.home.path()
    }
}

pub fn system_language() -> Language {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")) {
        Language::Chinese
    } else {
        Language::English
    }
}

/// The language to write in, where the app and not a model replies to `question`.
fn language_of(question: &str) -> Language {
    if footnote_evidence::is_chinese(question) { Language::Chinese } else { Language::English }
}

/// No invariant here spans a panic, so a poisoned lock is still good.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    text.unwrap_or("panic").into()
}
