//! The library's documents as sources of a session.

use std::collections::BTreeSet;
use std::path::Path;

use footnote_library::{RECORD_LEAD, Stored};
use footnote_protocol::library::{DocumentId, LibraryDocument};
use footnote_protocol::{Result, SourceId, SourceKind, Span};
use footnote_store::{History, NewSnapshot};

use super::access::Library;
use crate::documents::{file_identity, path_in_identity};
use crate::material::Material;
use crate::tables::{PageTable, SessionTables, TablesOf};

/// Returns what a model calls a document. A bare number would be mistaken for a source's.
pub fn document_name(document: &LibraryDocument) -> String {
    format!("doc{}", document.id)
}

pub fn document_id(name: &str) -> Option<DocumentId> {
    name.to_lowercase().trim_start_matches("doc").trim().parse().ok()
}

/// Returns the tables that a model is shown a part of, so that it can query them.
pub fn tables_shown(id: DocumentId, Material { snapshot, spans }: &Material) -> Vec<PageTable> {
    // Two documents may have one title, and their tables must not replace each other.
    TablesOf { snapshot, stem: &format!("doc{id}"), address: &format!("{} (doc{id})", snapshot.title) }.shown_in(spans)
}

pub fn as_material(Stored { document, text, pages, outline, tables }: Stored, spans: Vec<Span>) -> Material {
    let identity = document_identity(&document);
    let LibraryDocument { path, title, author, published, doi, work, .. } = document;
    // A saved page is cited by its address.
    let url = Some(work.url.clone()).filter(|url| path.starts_with(RECORD_LEAD) && url.starts_with("http"));
    let new = NewSnapshot { url, work: Some(work), ..NewSnapshot::new(identity, SourceKind::Document, title, text) };
    Material { snapshot: NewSnapshot { author, published, doi, pages, outline, tables, ..new }, spans }
}

pub fn document_identity(LibraryDocument { path, .. }: &LibraryDocument) -> String {
    if path.starts_with(RECORD_LEAD) { path.clone() } else { file_identity(Path::new(path)) }
}

/// Returns the document and the number of a table that came from the library.
fn place_in_library(origin: &str) -> Option<(DocumentId, usize)> {
    let (id, number) = origin.rsplit_once(" (doc")?.1.split_once(")#table-")?;
    Some((id.parse().ok()?, number.parse().ok()?))
}

impl Library {
    /// Reads the library's tables that `query` names again, so that it does not answer from a file as it once was.
    pub async fn renew_tables(&self, tables: &SessionTables, query: &str) -> Result<()> {
        let (query, mut named) = (query.to_lowercase(), tables.store.list()?);
        named.retain(|table| query.contains(&table.name.to_lowercase()) && place_in_library(&table.origin).is_some());
        if named.is_empty() || !self.is_in_use() {
            return Ok(());
        }
        self.catch_up().await?;
        for table in named {
            let Some((id, number)) = place_in_library(&table.origin) else { continue };
            // A document that has left the library is still a source of the session, with its tables.
            let Ok(stored) = self.stored(id).await else { continue };
            let snapshot = &as_material(stored, Vec::new()).snapshot;
            let now = TablesOf { snapshot, stem: "", address: "" }.numbered(number);
            tables.load_from_document(Vec::from_iter(now.map(|now| PageTable { origin: table.origin, ..now })));
        }
        Ok(())
    }

    /// Takes a new snapshot of each of these sources that is a file of the library and has changed.
    pub async fn renew_sources(&self, history: &History, session: &str, sources: BTreeSet<SourceId>) -> Result<()> {
        let mut paths = Vec::new();
        for source in sources {
            let identity = history.identity(session, source)?.unwrap_or_default();
            // An attachment is the copy that the user gave, whatever becomes of the file.
            if let Some(path) = path_in_identity(&identity)
                && history.snapshots(session, Some(source))?.last().is_some_and(|newest| newest.file.is_none())
            {
                paths.push(path.to_owned());
            }
        }
        if paths.is_empty() || !self.is_in_use() {
            return Ok(());
        }
        self.catch_up().await?;
        for path in paths {
            if let Some(id) = self.with_index(move |index| index.document_at(&path)).await? {
                history.add_snapshot(session, &as_material(self.stored(id).await?, Vec::new()).snapshot)?;
            }
        }
        Ok(())
    }
}
