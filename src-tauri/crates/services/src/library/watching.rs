//! Has the system report changes to the library's files.

use std::path::{Path, PathBuf};

use footnote_library::is_document;
use notify::{RecursiveMode, Watcher};

use super::access::Library;

pub struct Watching {
    pub roots: Vec<String>,
    _watcher: notify::RecommendedWatcher,
}

impl Watching {
    /// What cannot be watched is still rechecked now and then.
    pub fn new(library: Library, roots: Vec<String>) -> Option<Self> {
        let own = roots.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // A log or a download beside the documents may change all day.
            let matters = |path: &PathBuf| {
                !path.starts_with(library.config.home().path())
                    && (is_document(path) || !path.is_file() || own.iter().any(|root| path == Path::new(root)))
            };
            let is_news = |event: notify::Event| {
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)
            };
            if event.map_or(true, is_news) {
                library.refresh(false);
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
