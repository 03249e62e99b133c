//! Brings the index up to date: in the background while the window is open, and on demand in the terminal.

use std::sync::atomic::Ordering;
use std::time::Duration;

use footnote_library::{File, Text};
use footnote_protocol::library::{Indexing, LibraryView};
use footnote_protocol::parts::Progress;
use footnote_protocol::{Problem, Result, StoreProblem};
use footnote_reader::Document;
use footnote_setup::blocking;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::{sleep, timeout};

use super::access::{Library, State};
use super::watching::Watching;

/// A program that saves a file often touches it several times.
const SETTLING: Duration = Duration::from_millis(300);
/// A network drive may send no notice of a change.
const RECHECK: Duration = Duration::from_secs(600);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);
const FILES_AT_ONCE: usize = 2;
const PASSAGES_AT_ONCE: u32 = 8;
/// A tool waits this long for changed files, and then uses what is indexed.
const CATCHING_UP: Duration = Duration::from_secs(15);

type Report<'a> = &'a (dyn Fn(Indexing) + Sync);

impl Library {
    /// Keeps the index up to date for as long as it is awaited, and tells `show` how it stands.
    pub async fn follow(&self, show: impl Fn(LibraryView)) {
        let State { status, wake, retry, is_following, .. } = &*self.state;
        is_following.store(true, Ordering::Relaxed);
        let report = |indexing| drop(status.send_replace((Some(indexing), None)));
        let work = async {
            let mut watching = None;
            loop {
                let mut outcome = Ok(());
                if self.is_in_use() {
                    watching = self.watch_roots(watching).await;
                    outcome = self.read_changes(retry.swap(false, Ordering::Relaxed), &report).await;
                }
                let rest = async {
                    if outcome.is_ok() && self.is_in_use() {
                        outcome = self.embed_passages(&report).await;
                    }
                    status.send_replace((None, outcome.err()));
                    sleep(RECHECK).await;
                };
                tokio::select! {
                    () = rest => {}
                    () = wake.notified() => sleep(SETTLING).await,
                }
            }
        };
        let showing = async {
            let mut changes = status.subscribe();
            while changes.changed().await.is_ok() {
                if let Ok(view) = self.view().await {
                    show(view);
                }
                sleep(BETWEEN_REPORTS).await;
            }
        };
        tokio::join!(showing, work);
    }

    /// Watching a large folder takes a while to set up, so a watcher is kept until the roots change.
    async fn watch_roots(&self, old: Option<Watching>) -> Option<Watching> {
        let library = self.clone();
        let watching = self.with_index(move |index| {
            let roots = index.paths_to_watch()?;
            Ok(old.filter(|old| old.roots == roots).or_else(|| Watching::new(library, roots)))
        });
        watching.await.ok().flatten()
    }

    /// Reads what is new or changed, and forgets what is gone. It waits for any other process that is at it.
    pub async fn read_changes(&self, retry: bool, report: Report<'_>) -> Result<()> {
        let _alone = loop {
            let home = self.config.home().clone();
            match blocking(move || home.own("_indexing")).await {
                Err(Problem::Store(StoreProblem::SessionBusy { .. })) => sleep(SETTLING).await,
                owned => break owned?,
            }
        };
        let files = self.with_index(move |index| index.changed_files(retry)).await?;
        let total = files.len() as u64;
        let each = stream::iter(files.into_iter().zip(0..)).map(|(file, done)| {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy().into();
            report(Indexing::Reading { progress: Progress { done, total }, file: name });
            self.index_file(file)
        });
        each.buffer_unordered(FILES_AT_ONCE).try_collect().await
    }

    async fn index_file(&self, file: File) -> Result<()> {
        let Some(file) = self.with_index(move |index| index.recognise(file)).await? else { return Ok(()) };
        let read = self.documents.read_file(&file.path, None).await;
        let text =
            read.map(|Document { title, text, author, published, doi, pages, outline, tables, work, .. }| Text {
                work,
                title,
                author,
                published,
                doi,
                text,
                pages,
                outline,
                tables,
            });
        self.with_index(move |index| index.put(&file, text)).await
    }

    /// Gives a vector to each passage that has none, if the model is installed.
    pub async fn embed_passages(&self, report: Report<'_>) -> Result<()> {
        let mut progress = self.with_index(|index| index.embedded()).await?;
        while progress.done < progress.total && self.meaning.is_installed() {
            report(Indexing::Embedding { progress });
            let meaning = self.meaning.clone();
            let embedded = self.with_index(move |index| {
                let passages = index.to_embed(PASSAGES_AT_ONCE)?;
                let vectors = passages.iter().map(|(id, text)| Ok((*id, meaning.of(text)?)));
                index.put_vectors(&vectors.collect::<Result<Vec<_>>>()?)?;
                Ok(passages.len() as u64)
            });
            match embedded.await? {
                0 => break,
                count => progress.done += count,
            }
        }
        Ok(())
    }

    /// Call this before the library is used. Returns whether the index is known to be up to date.
    pub async fn catch_up(&self) -> Result<bool> {
        if self.state.is_following.load(Ordering::Relaxed) {
            return Ok(!matches!(self.state.status.borrow().0, Some(Indexing::Reading { .. })));
        }
        let Ok(read) = timeout(CATCHING_UP, self.read_changes(false, &drop)).await else { return Ok(false) };
        read?;
        // A long backlog is for `library add`, and not for a question to wait on.
        let Progress { done, total } = self.with_index(|index| index.embedded()).await?;
        if total.saturating_sub(done) <= 4 * u64::from(PASSAGES_AT_ONCE) {
            self.embed_passages(&drop).await.unwrap_or_else(|problem| tracing::warn!(%problem, "embedding"));
        }
        Ok(true)
    }
}
