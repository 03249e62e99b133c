//! What is in the library: adding, removing, listing and searching.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use footnote_evidence::matches;
use footnote_library::{Hit, Stored};
use footnote_protocol::library::{DocumentId, LibraryHit, LibraryView, Listed, Listing, Scope};
use footnote_protocol::settings::NO_MODEL;
use footnote_protocol::window::Ask;
use footnote_protocol::{FileProblem, Outline, Pagination, Result, text_parts};
use jiff::Timestamp;

use super::access::Library;
use crate::config::hosted_at;

const HITS_SHOWN: usize = 30;

impl Library {
    pub async fn view(&self) -> Result<LibraryView> {
        let (indexing, problem) = self.state.status.borrow().clone();
        let has_ocr = self.documents.has_ocr();
        let (roots, (documents, unread)) = if self.file().exists() {
            self.with_index(|index| Ok((index.roots()?, index.counts()?))).await?
        } else {
            Default::default()
        };
        let problem = problem.or_else(|| self.state.set_aside.get().cloned());
        Ok(LibraryView { roots, documents, unread, indexing, problem, has_ocr })
    }

    /// Returns how many documents were read, and how many could not be.
    pub fn counts(&self) -> Result<(usize, usize)> {
        self.index()?.counts()
    }

    /// Returns the path as it is kept. The files are read by the next indexing.
    pub async fn add(&self, path: &Path) -> Result<PathBuf> {
        let path = path.to_owned();
        let kept = self.with_index(move |index| index.add_root(&path)).await?;
        self.refresh(false);
        Ok(kept)
    }

    /// Lists what the user has added, each with whether it is a folder. It works in a data folder that is read-only.
    pub fn roots_to_back_up(&self) -> Result<Vec<(PathBuf, bool)>> {
        let file = self.file();
        if !file.exists() {
            return Ok(Vec::new());
        }
        let roots = footnote_store::open_to_read(&file).and_then(|db| footnote_library::Library::roots_in(&db));
        roots.map_err(|error| footnote_protocol::Problem::unreadable(&file, &std::io::Error::other(error)))
    }

    /// It blocks. A path of another kind of system is passed over.
    pub fn restore_roots(&self, roots: &[(PathBuf, bool)]) -> Result<usize> {
        let usable: Vec<_> = roots.iter().filter(|(path, _)| path.is_absolute()).collect();
        for (path, is_folder) in &usable {
            self.index()?.restore_root(path, *is_folder)?;
        }
        self.refresh(false);
        Ok(usable.len())
    }

    /// Returns how many documents were taken out of the index.
    pub async fn remove(&self, path: &Path) -> Result<usize> {
        let path = path.to_owned();
        let count = self.with_index(move |index| index.remove_root(&path)).await?;
        self.refresh(false);
        Ok(count)
    }

    pub async fn list(&self, listing: Listing) -> Result<Listed> {
        self.with_index(move |index| index.list(&listing)).await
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
        self.with_index(move |index| index.search(&query, meaning.of_query(&query).as_deref(), limit)).await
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
        let settings = self.config.settings().ok().filter(|_| ask.scope != Scope::Web && self.is_in_use())?;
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
