//! Brings the index up to date: in the background while the window is open, and on demand in the terminal.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use footnote_library::{File, Text, is_document};
use footnote_protocol::library::{Indexing, LibraryView};
use footnote_protocol::parts::Progress;
use footnote_protocol::{Problem, Result};
use footnote_reader::Document;
use futures_util::{StreamExt, TryStreamExt, stream};
use notify::{RecursiveMode, Watcher};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use crate::{Engine, blocking};

/// A program that saves a file often touches it several times.
const SETTLING: Duration = Duration::from_millis(300);
/// A network drive may send no notice of a change.
const RECHECK: Duration = Duration::from_secs(600);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);
const FILES_AT_ONCE: usize = 2;
const PASSAGES_AT_ONCE: u32 = 8;
/// How long a tool waits for changed files, before it makes do with what is indexed.
const CATCHING_UP: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Indexer {
    status: watch::Sender<(Option<Indexing>, Option<Problem>)>,
    wake: Notify,
    retry: AtomicBool,
    is_following: AtomicBool,
}

impl Indexer {
    pub fn status(&self) -> (Option<Indexing>, Option<Problem>) {
        self.status.borrow().clone()
    }
}

type Report<'a> = &'a (dyn Fn(Indexing) + Sync);

impl Engine {
    /// Has [`Self::follow_library`] look again. With `retry`, it also tries the files that could not be read.
    pub fn refresh_library(&self, retry: bool) {
        self.shelf.indexer.retry.fetch_or(retry, Ordering::Relaxed);
        self.shelf.indexer.wake.notify_one();
    }

    /// Keeps the index up to date for as long as it is awaited, and tells `show` how it stands.
    pub async fn follow_library(&self, show: impl Fn(LibraryView)) {
        let Indexer { status, wake, retry, is_following } = &self.shelf.indexer;
        is_following.store(true, Ordering::Relaxed);
        let report = |indexing| drop(status.send_replace((Some(indexing), None)));
        let work = async {
            let mut watching = None;
            loop {
                let mut outcome = Ok(());
                if self.has_library() {
                    watching = self.watch_roots(watching).await;
                    outcome = self.read_changes(retry.swap(false, Ordering::Relaxed), &report).await;
                }
                let rest = async {
                    if outcome.is_ok() && self.has_library() {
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
                self.library_view().await.into_iter().for_each(&show);
                sleep(BETWEEN_REPORTS).await;
            }
        };
        tokio::join!(showing, work);
    }

    /// Watching a large folder takes a while to set up, so a watcher is kept until the roots change.
    async fn watch_roots(&self, old: Option<Watching>) -> Option<Watching> {
        let engine = self.clone();
        let watching = self.in_library(move |library| {
            let roots: Vec<String> =
                library.roots()?.into_iter().filter(|root| !root.is_missing).map(|root| root.path).collect();
            Ok(old.filter(|old| old.roots == roots).or_else(|| Watching::new(engine, roots)))
        });
        watching.await.ok().flatten()
    }

    /// Reads what is new or changed, and forgets what is gone. It waits for any other process that is at it.
    pub async fn read_changes(&self, retry: bool, report: Report<'_>) -> Result<()> {
        let _alone = loop {
            let home = self.home.clone();
            match blocking(move || home.own("_indexing")).await {
                Err(Problem::SessionBusy { .. }) => sleep(SETTLING).await,
                owned => break owned?,
            }
        };
        let files = self.in_library(move |library| library.changed_files(retry)).await?;
        let total = files.len() as u64;
        let each = stream::iter(files.into_iter().zip(0..)).map(|(file, done)| {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy().into();
            report(Indexing::Reading { progress: Progress { done, total }, file: name });
            self.index_file(file)
        });
        each.buffer_unordered(FILES_AT_ONCE).try_collect().await
    }

    async fn index_file(&self, file: File) -> Result<()> {
        let Some(file) = self.in_library(move |library| library.recognise(file)).await? else { return Ok(()) };
        let read = self.read_file(&file.path, None).await;
        let text = read.map(|Document { title, text, author, published, doi, pages, outline, .. }| Text {
            title,
            author,
            published,
            doi,
            text,
            pages,
            outline,
        });
        self.in_library(move |library| library.put(&file, text)).await
    }

    /// Gives a vector to each passage that has none, if the model is installed.
    pub async fn embed_passages(&self, report: Report<'_>) -> Result<()> {
        let mut progress = self.in_library(|library| library.embedded()).await?;
        while progress.done < progress.total && self.meaning.is_installed() {
            report(Indexing::Embedding { progress });
            let meaning = self.meaning.clone();
            let embedded = self.in_library(move |library| {
                let passages = library.to_embed(PASSAGES_AT_ONCE)?;
                let vectors = passages.iter().map(|(id, text)| Ok((*id, meaning.of(text)?)));
                library.put_vectors(&vectors.collect::<Result<Vec<_>>>()?).map(|()| passages.len() as u64)
            });
            match embedded.await? {
                0 => break,
                count => progress.done += count,
            }
        }
        Ok(())
    }

    /// For before the library is used. Returns whether the index is known to be whole.
    pub async fn catch_up(&self) -> Result<bool> {
        if self.shelf.indexer.is_following.load(Ordering::Relaxed) {
            return Ok(!matches!(self.shelf.indexer.status().0, Some(Indexing::Reading { .. })));
        }
        let Ok(read) = timeout(CATCHING_UP, self.read_changes(false, &drop)).await else { return Ok(false) };
        read?;
        // A long backlog is for `library add`, and not for a question to wait on.
        let Progress { done, total } = self.in_library(|library| library.embedded()).await?;
        if total.saturating_sub(done) <= 4 * u64::from(PASSAGES_AT_ONCE) {
            self.embed_passages(&drop).await.unwrap_or_else(|problem| tracing::warn!(%problem, "embedding"));
        }
        Ok(true)
    }
}

struct Watching {
    roots: Vec<String>,
    _watcher: notify::RecommendedWatcher,
}

impl Watching {
    /// What cannot be watched is still rechecked now and then.
    fn new(engine: Engine, roots: Vec<String>) -> Option<Self> {
        let own = roots.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // A log or a download beside the documents may change all day.
            let matters = |path: &PathBuf| {
                !path.starts_with(engine.home.path())
                    && (is_document(path) || !path.is_file() || own.iter().any(|root| path == Path::new(root)))
            };
            let is_news = |event: notify::Event| {
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)
            };
            if event.map_or(true, is_news) {
                engine.refresh_library(false);
            }
        })
        .ok()?;
        for root in roots.iter().map(Path::new) {
            // An editor saves a file by replacing it, which only its folder sees.
            let watched = match root.parent().filter(|_| root.is_file()) {
                Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive),
                None => watcher.watch(root, RecursiveMode::Recursive),
            };
            watched.unwrap_or_else(|error| tracing::warn!(%error, "watching the library"));
        }
        Some(Self { roots, _watcher: watcher })
    }
}
