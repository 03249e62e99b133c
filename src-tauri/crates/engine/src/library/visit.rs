//! The library as the tools of one turn use it, with an account of how much of it they went through.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use footnote_library::Stored;
use footnote_protocol::library::{DocumentId, LibraryDocument};
use footnote_protocol::{Activity, Result, SourceId, SourceKind, Span};
use footnote_store::NewSnapshot;
use tokio::sync::OnceCell;

use crate::material::Material;
use crate::registry::Context;
use crate::{Engine, locked};

/// Begins the identity of a source that is a file.
const FILE_LEAD: &str = "file:";

pub struct Visit {
    pub engine: Engine,
    model_host: Option<String>,
    /// Set by the first call.
    is_whole: OnceCell<bool>,
    seen: Mutex<BTreeSet<DocumentId>>,
}

impl Visit {
    pub fn new(engine: &Engine, model_host: Option<String>) -> Self {
        Self { engine: engine.clone(), model_host, is_whole: OnceCell::new(), seen: Mutex::default() }
    }

    /// Every call begins with this.
    pub async fn enter(&self, call: Context<'_>) -> Result<()> {
        let first = async || {
            self.model_host.clone().map_or(Ok(()), |host| call.note(Activity::LibraryShared { host }))?;
            self.engine.catch_up().await
        };
        self.is_whole.get_or_try_init(first).await.map(drop)
    }

    /// Counts it as looked at.
    pub async fn open(&self, id: DocumentId) -> Result<Stored> {
        let stored = self.engine.in_library(move |library| library.stored(id)).await?;
        locked(&self.seen).insert(id);
        Ok(stored)
    }

    /// For the model, so that it does not take a part for the whole.
    pub async fn extent(&self) -> Result<String> {
        let (read, unread) = self.engine.in_library(|library| library.counts()).await?;
        let (seen, total) = (locked(&self.seen).len(), read + unread);
        let pending = if self.is_whole.get() == Some(&true) { "" } else { " More are still being indexed." };
        Ok(format!(
            "You have now seen text from {seen} of the library's {total} documents; {unread} could not be read.{pending}"
        ))
    }

    /// For the user. None if the turn did not use the library.
    pub fn coverage(&self) -> Option<Activity> {
        self.is_whole.get()?;
        let (read, unread) = self.engine.library().ok()?.counts().ok()?;
        Some(Activity::LibraryCovered { read: locked(&self.seen).len(), total: read + unread, unread })
    }
}

impl Engine {
    /// Takes a new snapshot of each of these sources that is a file of the library and has changed.
    pub(crate) async fn renew_documents(&self, session: &str, sources: BTreeSet<SourceId>) -> Result<()> {
        let mut paths = Vec::new();
        for source in sources {
            let identity = self.history.identity(session, source)?.unwrap_or_default();
            // An attachment is the copy that the user gave, whatever becomes of the file.
            if let Some(path) = identity.strip_prefix(FILE_LEAD)
                && self.history.snapshots(session, Some(source))?.last().is_some_and(|newest| newest.file.is_none())
            {
                paths.push(path.to_owned());
            }
        }
        if paths.is_empty() || !self.has_library() {
            return Ok(());
        }
        self.catch_up().await?;
        for path in paths {
            let now =
                self.in_library(move |library| library.document_at(&path)?.map(|id| library.stored(id)).transpose());
            if let Some(stored) = now.await? {
                self.history.add_snapshot(session, &material(stored, Vec::new()).snapshot)?;
            }
        }
        Ok(())
    }
}

/// What a model calls a document. A bare number would be mistaken for a source's.
pub fn name_of(document: &LibraryDocument) -> String {
    format!("doc{}", document.id)
}

/// It has the identity that the same file has as an attachment.
pub fn material(Stored { document, text, pages, outline }: Stored, spans: Vec<Span>) -> Material {
    let LibraryDocument { path, title, author, published, doi, .. } = document;
    let identity =
        format!("{FILE_LEAD}{}", std::fs::canonicalize(&path).unwrap_or_else(|_| Path::new(&path).into()).display());
    let new = NewSnapshot::new(identity, SourceKind::Document, title, text);
    Material { snapshot: NewSnapshot { author, published, doi, pages, outline, ..new }, spans }
}
