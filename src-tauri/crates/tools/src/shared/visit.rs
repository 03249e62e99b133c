//! The library as the tools of one turn use it, with an account of how much of it they went through.

use std::collections::BTreeSet;

use footnote_agent::Context;
use footnote_library::Stored;
use footnote_protocol::library::DocumentId;
use footnote_protocol::{Activity, Result};
use footnote_services::library::Library;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

pub struct Visit {
    pub library: Library,
    model_host: Option<String>,
    /// Whether the index was up to date. The first call sets this.
    is_whole: OnceCell<bool>,
    seen: Mutex<BTreeSet<DocumentId>>,
}

impl Visit {
    pub fn new(library: Library, model_host: Option<String>) -> Self {
        Self { library, model_host, is_whole: OnceCell::new(), seen: Mutex::default() }
    }

    /// Every call begins with this.
    pub async fn enter(&self, call: Context<'_>) -> Result<()> {
        let first = async || {
            if let Some(host) = &self.model_host {
                call.note(Activity::LibraryShared { host: host.clone() })?;
            }
            self.library.catch_up().await
        };
        self.is_whole.get_or_try_init(first).await?;
        Ok(())
    }

    /// Returns the document, and counts it as seen.
    pub async fn open(&self, id: DocumentId) -> Result<Stored> {
        self.library.require_own(id).await?;
        self.open_listed(id).await
    }

    /// Does the same for a document that this visit has listed or found, and so knows that it may read.
    pub async fn open_listed(&self, id: DocumentId) -> Result<Stored> {
        let stored = self.library.stored(id).await?;
        self.seen.lock().insert(id);
        Ok(stored)
    }

    /// Tells the model how much it has seen, so that it does not take a part for the whole.
    pub fn extent(&self) -> Result<String> {
        let (read, unread) = self.library.counts()?;
        let (seen, total) = (self.seen.lock().len(), read + unread);
        let pending = if self.is_whole.get() == Some(&true) { "" } else { " More are still being indexed." };
        Ok(format!(
            "You have now seen text from {seen} of the library's {total} documents; {unread} could not be read.{pending}"
        ))
    }

    /// Tells the user the same. Returns None if the turn did not use the library.
    pub fn coverage(&self) -> Option<Activity> {
        self.is_whole.get()?;
        let (read, unread) = self.library.counts().ok()?;
        Some(Activity::LibraryCovered { read: self.seen.lock().len(), total: read + unread, unread })
    }
}
