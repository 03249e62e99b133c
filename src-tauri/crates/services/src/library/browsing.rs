//! What is in the library: adding, removing, listing and searching.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use footnote_evidence::matches;
use footnote_library::{Hit, Shelf, Stored};
use footnote_protocol::library::{DocumentId, LibraryDocument, LibraryHit, LibraryView, Listed, Listing, Scope};
use footnote_protocol::project::RecordsImported;
use footnote_protocol::settings::NO_MODEL;
use footnote_protocol::window::Ask;
use footnote_protocol::{FileProblem, LibraryProblem, Outline, Pagination, Result, text_parts};
use footnote_setup::blocking;
use jiff::Timestamp;

use super::access::Library;
use super::projects::project_views;
use super::records::is_list_of_references;
use crate::config::hosted_at;

const HITS_SHOWN: usize = 30;

pub enum Added {
    /// This is the path as it is kept.
    Root(PathBuf),
    Records(RecordsImported),
}

impl Library {
    pub async fn view(&self) -> Result<LibraryView> {
        let (indexing, problem) = self.state.status.borrow().clone();
        let has_ocr = self.documents.has_ocr();
        let (roots, (documents, unread), projects) = if self.file().exists() {
            self.with_collection(|index, own| Ok((index.roots(own)?, index.counts(own)?, project_views(index)?)))
                .await?
        } else {
            Default::default()
        };
        let problem = problem.or_else(|| self.state.set_aside.get().cloned());
        Ok(LibraryView { roots, documents, unread, indexing, problem, has_ocr, projects })
    }

    /// Returns how many documents were read, and how many could not be.
    pub fn counts(&self) -> Result<(usize, usize)> {
        self.index()?.counts(&self.collection)
    }

    /// Adds a file or a folder, or imports a file of references. The files are read by the next indexing.
    pub async fn add(&self, path: &Path) -> Result<Added> {
        let (own, other) = (path.to_owned(), path.to_owned());
        if blocking(move || Ok(is_list_of_references(&own))).await? {
            return self.import(path).await.map(Added::Records);
        }
        let kept = self.with_collection(move |index, own| index.add_root(own, &other)).await?;
        self.refresh(false);
        Ok(Added::Root(kept))
    }

    /// It works in a data folder that is read-only.
    pub fn shelf(&self) -> Result<Shelf> {
        let file = self.file();
        if !file.exists() {
            return Ok(Shelf::default());
        }
        let shelf = footnote_store::open_to_read(&file).and_then(|db| Shelf::read(&db));
        shelf.map_err(|error| footnote_protocol::Problem::unreadable(&file, &std::io::Error::other(error)))
    }

    /// It blocks. A path of another kind of system is passed over.
    pub fn restore(&self, mut shelf: Shelf) -> Result<()> {
        shelf.roots.retain(|root| root.path.is_absolute());
        if shelf != Shelf::default() {
            self.index()?.restore(shelf)?;
        }
        self.refresh(false);
        Ok(())
    }

    /// Returns how many documents were taken out of the index.
    pub async fn remove(&self, path: &Path) -> Result<usize> {
        let path = path.to_owned();
        let count = self.with_collection(move |index, own| index.remove_root(own, &path)).await?;
        self.refresh(false);
        Ok(count)
    }

    pub async fn list(&self, listing: Listing) -> Result<Listed> {
        self.with_collection(move |index, own| index.list(own, &listing)).await
    }

    /// Lists the documents whose text is in the index, each with its length in bytes.
    pub async fn readable(&self) -> Result<Vec<(LibraryDocument, usize)>> {
        let lengths = self.with_index(|index| index.lengths()).await?;
        let all = self.list(Listing { limit: usize::MAX, ..Listing::default() }).await?.documents;
        Ok(all.into_iter().filter_map(|document| lengths.get(&document.id).map(|length| (document, *length))).collect())
    }

    /// Fails for a document of another collection as if there were none.
    pub async fn require_own(&self, id: DocumentId) -> Result<()> {
        let is_own = self.with_collection(move |index, own| index.holds(own, id)).await?;
        if is_own { Ok(()) } else { Err(LibraryProblem::NoSuchDocument { id: id.to_string() }.into()) }
    }

    pub async fn stored(&self, id: DocumentId) -> Result<Stored> {
        self.with_index(move |index| index.stored(id)).await
    }

    /// Returns a file that still has this document's text.
    pub fn file_of(&self, id: DocumentId) -> Result<PathBuf> {
        let index = self.index()?;
        match index.file_of(id)? {
            Some(file) => Ok(file),
            None => Err(FileProblem::OriginalGone { name: index.stored(id)?.document.title }.into()),
        }
    }

    /// Returns a file whose text has this hash.
    pub fn file_with(&self, hash: &str) -> Result<Option<PathBuf>> {
        if self.is_in_use() { self.index()?.file_with(hash) } else { Ok(None) }
    }

    /// Returns the library's file at `path` if it has not been written to since `time`.
    pub fn file_unchanged_since(&self, path: &str, time: Timestamp) -> Result<Option<PathBuf>> {
        let index = self.index()?;
        let Some(id) = index.document_at(path)? else { return Ok(None) };
        let is_older = |file: &PathBuf| {
            file.metadata().and_then(|details| details.modified()).is_ok_and(|written| {
                written.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64 <= time.as_millisecond()
            })
        };
        Ok(index.file_of(id)?.filter(is_older))
    }

    /// Searches by keyword, and also by meaning if that model is installed.
    pub async fn find(&self, query: &str, limit: usize) -> Result<Vec<Hit>> {
        let (query, meaning) = (query.to_owned(), self.meaning.clone());
        self.with_collection(move |index, own| index.search(own, &query, meaning.of_query(&query).as_deref(), limit))
            .await
    }

    /// Does the same for the window, which highlights the words that match.
    pub async fn search(&self, query: &str) -> Result<Vec<LibraryHit>> {
        let shown = self.find(query, HITS_SHOWN).await?.into_iter().map(|hit| {
            let parts = text_parts(&hit.text, &matches(query, &hit.text), &Pagination::default(), &Outline::default());
            LibraryHit { document: hit.document, span: hit.span, page: hit.page, place: hit.place, parts }
        });
        Ok(shown.collect())
    }

    pub fn save_ocr(&self, is_on: bool) -> Result<()> {
        self.config.edit(&[(&["library", "ocr"], Some(is_on.into()))])?;
        self.refresh(is_on);
        Ok(())
    }

    /// Names the hosts that `ask` would send passages to, for its writer and its judge. Each host is named only once.
    pub fn unannounced_model_host(&self, ask: &Ask) -> Option<String> {
        let settings = self
            .config
            .settings()
            .ok()
            .filter(|_| ask.scope != Scope::Web && self.within(ask.project.clone()).can_be_asked())?;
        let judge =
            settings.check.model.as_deref().filter(|_| settings.check.judge && ask.model.as_deref() != Some(NO_MODEL));
        let hosts =
            [hosted_at(&settings, ask.model.as_deref()), judge.and_then(|judge| hosted_at(&settings, Some(judge)))];
        let index = self.index().ok()?;
        let news: Vec<String> =
            hosts.into_iter().flatten().filter(|host| index.announce(host).unwrap_or_default()).collect();
        (!news.is_empty()).then(|| news.join(", "))
    }
}
