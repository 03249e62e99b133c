//! The user's library, for the front ends: what is in it, adding and removing, and searching.

mod indexing;
mod opening;
mod visit;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use footnote_evidence::matches;
use footnote_library::{Hit, Stored};
use footnote_protocol::library::{DocumentId, DocumentView, LibraryHit, LibraryView, Listed, Listing, Scope, TextOf};
use footnote_protocol::settings::NO_MODEL;
use footnote_protocol::window::Ask;
use footnote_protocol::{Outline, Pagination, Problem, Result, Span};
use footnote_store::settings::edit;

pub use visit::{Visit, material, name_of};

use self::indexing::Indexer;
use self::opening::OpenLibrary;
use crate::Engine;
use crate::services::hosted_at;
use crate::snapshots::cut;

const HITS_SHOWN: usize = 30;

/// What the engine keeps of the library while it runs.
#[derive(Default)]
pub struct Shelf {
    /// Opened when first needed, so that a question costs nothing for a library that it does not use.
    opened: Mutex<Option<Arc<OpenLibrary>>>,
    /// That a damaged index was set aside, which the background indexing may be the first to learn.
    set_aside: OnceLock<Problem>,
    indexer: Indexer,
}

impl Engine {
    /// True too if it is broken, so that its tools can say so.
    pub(crate) fn has_library(&self) -> bool {
        self.library_file().exists() && self.library().and_then(|library| library.has_roots()).unwrap_or(true)
    }

    pub async fn library_view(&self) -> Result<LibraryView> {
        let (indexing, problem) = self.shelf.indexer.status();
        let (embedder, has_ocr) = (self.meaning.progress(), self.has_ocr());
        let (roots, (documents, unread)) = if self.library_file().exists() {
            self.in_library(|library| Ok((library.roots()?, library.counts()?))).await?
        } else {
            Default::default()
        };
        let problem = problem.or_else(|| self.shelf.set_aside.get().cloned());
        Ok(LibraryView { roots, documents, unread, indexing, problem, embedder, has_ocr })
    }

    /// Returns the path as it is kept. The files are read by the next indexing.
    pub async fn add_to_library(&self, path: &Path) -> Result<PathBuf> {
        let path = path.to_owned();
        self.in_library(move |library| library.add_root(&path)).await.inspect(|_| self.refresh_library(false))
    }

    /// Returns how many documents were taken out of the index.
    pub async fn remove_from_library(&self, path: &Path) -> Result<usize> {
        let path = path.to_owned();
        self.in_library(move |library| library.remove_root(&path)).await.inspect(|_| self.refresh_library(false))
    }

    pub async fn list_library(&self, listing: Listing) -> Result<Listed> {
        self.in_library(move |library| library.list(&listing)).await
    }

    /// By keyword, and by meaning if that model is installed.
    pub async fn find_in_library(&self, query: &str, limit: usize) -> Result<Vec<Hit>> {
        let (query, meaning) = (query.to_owned(), self.meaning.clone());
        self.in_library(move |library| library.search(&query, meaning.of_query(&query).as_deref(), limit)).await
    }

    pub async fn search_library(&self, query: &str) -> Result<Vec<LibraryHit>> {
        let shown = self.find_in_library(query, HITS_SHOWN).await?.into_iter().map(|hit| {
            let parts = cut(&hit.text, &matches(query, &hit.text), &Pagination::default(), &Outline::default());
            LibraryHit { document: hit.document, span: hit.span, page: hit.page, place: hit.place, parts }
        });
        Ok(shown.collect())
    }

    pub async fn open_document(&self, id: DocumentId, highlights: &[Span]) -> Result<DocumentView> {
        let Stored { document, text, pages, outline } = self.in_library(move |library| library.stored(id)).await?;
        let original = self.original(&TextOf::Library { document: id }, &pages);
        Ok(DocumentView { document, parts: cut(&text, highlights, &pages, &outline), original })
    }

    pub fn save_ocr(&self, is_on: bool) -> Result<()> {
        edit(&self.home, &[(&["library", "ocr"], Some(is_on.into()))]).map(|()| self.refresh_library(is_on))
    }

    /// The hosts of the writer and the judge that `ask` would send passages to, the first time that it is these.
    pub fn unannounced_model_host(&self, ask: &Ask) -> Option<String> {
        let settings = self.settings().ok().filter(|_| ask.scope != Scope::Web && self.has_library())?;
        let judge =
            settings.check.model.as_deref().filter(|_| settings.check.judge && ask.model.as_deref() != Some(NO_MODEL));
        let hosts =
            [hosted_at(&settings, ask.model.as_deref()), judge.and_then(|judge| hosted_at(&settings, Some(judge)))];
        let library = self.library().ok()?;
        let news: Vec<String> =
            hosts.into_iter().flatten().filter(|host| library.announce(host).unwrap_or_default()).collect();
        (!news.is_empty()).then(|| news.join(", "))
    }
}
