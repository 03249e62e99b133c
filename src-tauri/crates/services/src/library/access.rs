//! Opens the library's index when it is first needed, and begins a new one if it proves damaged.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use footnote_library::{Collection, Library as Index};
use footnote_protocol::library::Indexing;
use footnote_protocol::{Problem, Result, StoreProblem};
use footnote_setup::blocking;
use footnote_store::Presence;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use crate::config::Config;
use crate::documents::Documents;
use crate::meaning::Meaning;

const OPENING: &str = "_library";
const PRESENCE: &str = "_library-open";

#[derive(Clone)]
pub struct Library {
    pub(super) config: Config,
    pub(super) documents: Documents,
    pub(super) meaning: Meaning,
    pub(super) state: Arc<State>,
    /// This is what is listed, searched and added to.
    pub(super) collection: Collection,
}

#[derive(Default)]
pub(super) struct State {
    /// The index is opened when it is first needed, so a question costs nothing for a library that it does not use.
    opened: Mutex<Option<Arc<OpenIndex>>>,
    /// Says that a damaged index was set aside. The background indexing may be the first to learn of that.
    pub set_aside: OnceLock<Problem>,
    /// What the background indexing is doing, and why it last failed.
    pub status: watch::Sender<(Option<Indexing>, Option<Problem>)>,
    pub wake: Notify,
    pub retry: AtomicBool,
    pub is_following: AtomicBool,
}

pub(super) struct OpenIndex {
    index: Index,
    _presence: Presence,
}

impl Deref for OpenIndex {
    type Target = Index;

    fn deref(&self) -> &Index {
        &self.index
    }
}

impl Library {
    pub fn new(config: Config, documents: Documents, meaning: Meaning) -> Self {
        Self { config, documents, meaning, state: Arc::default(), collection: Collection::default() }
    }

    /// Returns the same library, narrowed to a project's documents. None is those outside the projects.
    pub fn within(&self, project: Option<String>) -> Self {
        Self { collection: Collection { project, only_ticked: false }, ..self.clone() }
    }

    /// Does the same, and leaves out the documents that the user has unticked.
    pub fn for_question(&self, project: Option<String>) -> Self {
        Self { collection: Collection { project, only_ticked: true }, ..self.clone() }
    }

    /// Whether a question has anything to look through. A project has its earlier sessions, if nothing else.
    pub fn can_be_asked(&self) -> bool {
        let has_any = || self.index().and_then(|index| index.has_additions(Some(&self.collection))).unwrap_or(true);
        self.collection.project.is_some() || self.file().exists() && has_any()
    }

    pub fn project_id(&self) -> Option<&str> {
        self.collection.project.as_deref()
    }

    /// Whether the user has added anything, to a project or not. This is also true if the index is broken, so that the tools can say so.
    pub fn is_in_use(&self) -> bool {
        self.file().exists() && self.index().and_then(|index| index.has_additions(None)).unwrap_or(true)
    }

    /// Makes [`Self::follow`] look for changes. With `retry`, it also tries the files that could not be read.
    pub fn refresh(&self, retry: bool) {
        self.state.retry.fetch_or(retry, Ordering::Relaxed);
        self.state.wake.notify_one();
    }

    pub(super) fn file(&self) -> PathBuf {
        self.config.home().path().join("library.db")
    }

    pub(super) fn index(&self) -> Result<Arc<OpenIndex>> {
        let mut opened = self.state.opened.lock();
        if let Some(index) = &*opened {
            return Ok(index.clone());
        }
        let home = self.config.home();
        let open = || Ok(OpenIndex { index: Index::open(&self.file())?, _presence: home.attend(PRESENCE)? });
        Ok(opened.insert(Arc::new(home.exclusively(OPENING, open)?)).clone())
    }

    pub(super) async fn with_collection<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Index, &Collection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let collection = self.collection.clone();
        self.with_index(move |index| work(index, &collection)).await
    }

    /// Work that meets damage fails even if a new index could be begun, so that the user hears of it.
    pub(crate) async fn with_index<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Index) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let library = self.clone();
        blocking(move || match library.index().and_then(|index| work(&index)) {
            Err(damage @ Problem::Store(StoreProblem::DatabaseDamaged { .. })) => {
                Err(library.begin_new_index()?.unwrap_or(damage))
            }
            worked => worked,
        })
        .await
    }

    /// Returns what to tell the user, unless the index is in use elsewhere or is sound by now.
    fn begin_new_index(&self) -> Result<Option<Problem>> {
        let mut opened = self.state.opened.lock();
        *opened = None;
        let (home, file) = (self.config.home(), self.file());
        home.exclusively(OPENING, || {
            if home.is_attended(PRESENCE) {
                return Ok(None);
            }
            let Some(damaged) = home.set_aside_if_damaged(&file)? else { return Ok(None) };
            let news = Problem::from(StoreProblem::DatabaseSetAside { path: damaged.display().to_string() });
            self.state.set_aside.get_or_init(|| news.clone());
            Index::open(&file)?.carry_over(&damaged)?;
            self.refresh(false);
            Ok(Some(news))
        })
    }
}
