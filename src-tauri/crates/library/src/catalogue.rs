//! What the library holds, and each document's text.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use footnote_protocol::library::{DocumentId, LibraryDocument, Listed, Listing, Order};
use footnote_protocol::{DocumentTable, LibraryProblem, Name, Outline, Pagination, Problem, Result, Work};
use rusqlite::{Connection, OptionalExtension, Row};

use crate::changes::stamp;
use crate::{Collection, Library, count, json};

const COLUMNS: &str =
    "documents.id, path, title, author, published, documents.doi, page_count, problem, documents.work, records.work";
const TABLES: &str = "documents LEFT JOIN records ON records.id = record";

pub struct Stored {
    pub document: LibraryDocument,
    pub text: String,
    pub pages: Pagination,
    pub outline: Outline,
    pub tables: Vec<DocumentTable>,
}

impl Library {
    pub fn list(
        &self,
        collection: &Collection,
        Listing { filter, only_unread, offset, limit, order }: &Listing,
    ) -> Result<Listed> {
        let mut documents = self.read(|db| {
            let ticks: HashMap<_, _> =
                collection.members(db)?.iter().map(|member| (member.id, member.is_ticked)).collect();
            let mut query = db.prepare(&format!("SELECT {COLUMNS} FROM {TABLES}"))?;
            let all = query.query_map([], document)?.collect::<rusqlite::Result<Vec<_>>>()?;
            let own =
                all.into_iter().filter_map(|one| Some(LibraryDocument { is_left_out: !*ticks.get(&one.id)?, ..one }));
            Ok(own.collect::<Vec<_>>())
        })?;
        documents.sort_by_cached_key(|LibraryDocument { id, title, work, .. }| {
            let author =
                work.authors.first().filter(|_| *order == Order::Author).map(|name| name.family.to_lowercase());
            let year = work.year().filter(|_| *order == Order::Year);
            (author.is_none(), author, Reverse(year), title.to_lowercase(), *id)
        });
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

    /// Returns the length of each document's text, in bytes.
    pub fn lengths(&self) -> Result<HashMap<DocumentId, usize>> {
        let query = "SELECT document, max(start + octet_length(text)) FROM passages GROUP BY document";
        self.read(|db| db.prepare(query)?.query_map([], |row| Ok((row.get(0)?, count(row, 1)?)))?.collect())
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
    db.prepare_cached(&format!("SELECT {COLUMNS}, pages, outline FROM {TABLES} WHERE documents.id = ?1"))?.query_row(
        [id],
        |row| {
            let (pages, outline): (String, String) = (row.get(10)?, row.get(11)?);
            Ok((
                document(row)?,
                serde_json::from_str(&pages).unwrap_or_default(),
                serde_json::from_str(&outline).unwrap_or_default(),
            ))
        },
    )
}

/// A record's details take the place of those that the file gave.
fn document(row: &Row<'_>) -> rusqlite::Result<LibraryDocument> {
    let problem = row.get::<_, Option<String>>(7)?;
    let mut document = LibraryDocument {
        id: row.get(0)?,
        path: row.get(1)?,
        title: row.get(2)?,
        author: row.get(3)?,
        published: row.get(4)?,
        doi: row.get(5)?,
        pages: count(row, 6)?,
        problem: problem.map(|json| serde_json::from_str(&json).unwrap_or(Problem::Internal { detail: json })),
        work: json(row, 8)?.unwrap_or_default(),
        is_left_out: false,
    };
    let LibraryDocument { title, author, published, doi, work, .. } = &mut document;
    if let Some(record) = json::<Work>(row, 9)? {
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        (*author, *published, *doi) = (given(record.byline()), given(record.date.clone()), given(record.doi.clone()));
        (*title, **work) = (record.title.clone(), record);
    } else {
        let [author, date, doi] = [author, published, doi].map(|detail| detail.clone().unwrap_or_default());
        work.fill_from(&Work { title: title.clone(), authors: Name::all_in(&author), date, doi, ..Work::default() });
    }
    Ok(document)
}
