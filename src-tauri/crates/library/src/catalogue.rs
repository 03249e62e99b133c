//! What the library holds, and each document's text.

use std::path::PathBuf;

use footnote_protocol::library::{DocumentId, LibraryDocument, Listed, Listing};
use footnote_protocol::{DocumentTable, LibraryProblem, Outline, Pagination, Problem, Result};
use rusqlite::{Connection, OptionalExtension, Row};

use crate::changes::stamp;
use crate::{Library, count};

const COLUMNS: &str = "id, path, title, author, published, doi, page_count, problem";

pub struct Stored {
    pub document: LibraryDocument,
    pub text: String,
    pub pages: Pagination,
    pub outline: Outline,
    pub tables: Vec<DocumentTable>,
}

impl Library {
    /// The documents that were read, and those that could not be.
    pub fn counts(&self) -> Result<(usize, usize)> {
        let query =
            "SELECT (SELECT count(*) FROM documents), (SELECT count(*) FROM documents WHERE problem IS NOT NULL)";
        let (all, unread) = self.read(|db| db.query_row(query, [], |row| Ok((count(row, 0)?, count(row, 1)?))))?;
        Ok((all - unread, unread))
    }

    pub fn list(&self, Listing { filter, only_unread, offset, limit }: &Listing) -> Result<Listed> {
        let query = format!("SELECT {COLUMNS} FROM documents ORDER BY title COLLATE NOCASE, id");
        let mut documents: Vec<LibraryDocument> =
            self.read(|db| db.prepare(&query)?.query_map([], document)?.collect())?;
        // Not in SQL, whose LIKE knows the case of ASCII letters only.
        let filter = filter.to_lowercase();
        documents.retain(|LibraryDocument { path, title, author, published, doi, problem, .. }| {
            let details = [author, published, doi].map(|detail| detail.as_deref().unwrap_or_default()).join(" ");
            let described = format!("{path} {title} {details}").to_lowercase();
            (problem.is_some() || !only_unread) && filter.split_whitespace().all(|word| described.contains(word))
        });
        let (total, unread) = (documents.len(), documents.iter().filter(|document| document.problem.is_some()).count());
        Ok(Listed { documents: documents.into_iter().skip(*offset).take(*limit).collect(), total, unread })
    }

    /// For a file that could not be read, the error is the reason.
    pub fn stored(&self, id: DocumentId) -> Result<Stored> {
        let stored = self.read(|db| {
            let Some((document, pages, outline)) = described(db, id).optional()? else { return Ok(None) };
            let mut query = db.prepare_cached("SELECT text FROM passages WHERE document = ?1 ORDER BY id")?;
            let text = query.query_map([id], |row| row.get::<_, String>(0))?.collect::<rusqlite::Result<_>>()?;
            let tables: String = db.query_row("SELECT tables FROM documents WHERE id = ?1", [id], |row| row.get(0))?;
            Ok(Some(Stored {
                document,
                text,
                pages,
                outline,
                tables: serde_json::from_str(&tables).unwrap_or_default(),
            }))
        })?;
        let stored = stored.ok_or_else(|| LibraryProblem::NoSuchDocument { id: id.to_string() })?;
        stored.document.problem.clone().map_or(Ok(stored), Err)
    }

    pub fn document_at(&self, path: &str) -> Result<Option<DocumentId>> {
        self.read(|db| db.query_row("SELECT id FROM documents WHERE path = ?1", [path], |row| row.get(0)).optional())
    }

    /// The file of that document, if it is as it was when it was read.
    pub fn file_of(&self, id: DocumentId) -> Result<Option<PathBuf>> {
        self.unchanged_file("id = ?1", &id)
    }

    /// A file that has the text with this SHA-256, wherever it has moved to within the library.
    pub fn file_with(&self, text_hash: &str) -> Result<Option<PathBuf>> {
        self.unchanged_file("text_hash = ?1", &text_hash)
    }

    fn unchanged_file(&self, condition: &str, value: &dyn rusqlite::ToSql) -> Result<Option<PathBuf>> {
        let query = format!("SELECT path, stamp FROM documents WHERE {condition}");
        let files: Vec<(String, String)> =
            self.read(|db| db.prepare(&query)?.query_map([value], |row| Ok((row.get(0)?, row.get(1)?)))?.collect())?;
        let is_unchanged =
            |(path, known): &(String, String)| std::fs::metadata(path).is_ok_and(|now| stamp(&now) == *known);
        Ok(files.into_iter().find(is_unchanged).map(|(path, _)| path.into()))
    }
}

pub(crate) fn described(db: &Connection, id: DocumentId) -> rusqlite::Result<(LibraryDocument, Pagination, Outline)> {
    db.prepare_cached(&format!("SELECT {COLUMNS}, pages, outline FROM documents WHERE id = ?1"))?.query_row(
        [id],
        |row| {
            let (pages, outline): (String, String) = (row.get(8)?, row.get(9)?);
            Ok((
                document(row)?,
                serde_json::from_str(&pages).unwrap_or_default(),
                serde_json::from_str(&outline).unwrap_or_default(),
            ))
        },
    )
}

fn document(row: &Row<'_>) -> rusqlite::Result<LibraryDocument> {
    let problem = row.get::<_, Option<String>>(7)?;
    Ok(LibraryDocument {
        id: row.get(0)?,
        path: row.get(1)?,
        title: row.get(2)?,
        author: row.get(3)?,
        published: row.get(4)?,
        doi: row.get(5)?,
        pages: count(row, 6)?,
        problem: problem.map(|json| serde_json::from_str(&json).unwrap_or(Problem::Internal { detail: json })),
    })
}
