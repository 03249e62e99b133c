//! Cuts a document's text into passages, and writes them with their terms.

use std::path::Path;

use footnote_evidence::{Index, parts};
use footnote_protocol::library::DocumentId;
use footnote_protocol::{DocumentTable, Outline, Pagination, Span, Work};
use rusqlite::{Connection, params};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::File;
use crate::keywords::indexed;

const PASSAGE_CHARS: usize = 600;

#[derive(Clone, Debug, Default)]
pub struct Text {
    pub title: String,
    pub author: Option<String>,
    pub published: Option<String>,
    pub doi: Option<String>,
    pub text: String,
    pub pages: Pagination,
    pub outline: Outline,
    pub tables: Vec<DocumentTable>,
    pub work: Option<Box<Work>>,
}

/// A text with its terms, which are slow to make and so are made before the database is locked.
pub(crate) struct Prepared<'a> {
    text: &'a Text,
    title_terms: String,
    /// Each is a start, a text and its terms.
    passages: Vec<(usize, &'a str, String)>,
}

impl<'a> Prepared<'a> {
    pub fn new(file: &File, text: &'a Text) -> Self {
        let passages = passages(text).map(|(start, passage)| (start, passage, indexed(passage))).collect();
        Self { text, title_terms: title_terms(&text.title, &file.path), passages }
    }

    pub fn store(&self, db: &Connection, file: &File, problem: Option<String>) -> rusqlite::Result<DocumentId> {
        let upsert = "INSERT INTO documents VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, NULL)
             ON CONFLICT (path) DO UPDATE
             SET (title, author, published, doi, page_count, problem, stamp, file_hash, text_hash, pages, outline, tables, work)
               = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
             RETURNING id";
        let text = self.text;
        let row = params![
            file.key(),
            text.title,
            text.author,
            text.published,
            text.doi,
            text.pages.0.len() as u32,
            problem,
            file.stamp,
            file.hash,
            hex::encode(Sha256::digest(&text.text)),
            json!(text.pages).to_string(),
            json!(text.outline).to_string(),
            json!(text.tables).to_string(),
            text.work.as_ref().map(|work| json!(work).to_string()),
        ];
        let id: DocumentId = db.prepare_cached(upsert)?.query_row(row, |row| row.get(0))?;
        db.prepare_cached("DELETE FROM passages WHERE document = ?1")?.execute([id])?;
        for (start, passage, terms) in &self.passages {
            let insert = "INSERT INTO passages VALUES (NULL, ?1, ?2, ?3)";
            let passage = db.prepare_cached(insert)?.insert(params![id, *start as u32, passage])?;
            put_terms(db, passage, &self.title_terms, terms)?;
        }
        Ok(id)
    }
}

/// From the stored passages, so that no file is read and the vectors stay.
pub(crate) fn put_all_terms(db: &Connection) -> rusqlite::Result<()> {
    let mut documents = db.prepare("SELECT id, title, path FROM documents")?;
    for document in documents.query_map([], |row| row.try_into())? {
        let (id, title, path): (DocumentId, String, String) = document?;
        put_terms_again(db, id, &title, Path::new(&path))?;
    }
    Ok(())
}

pub(crate) fn put_terms_again(db: &Connection, document: DocumentId, title: &str, path: &Path) -> rusqlite::Result<()> {
    let title = title_terms(title, path);
    let mut passages = db.prepare_cached("SELECT id, text FROM passages WHERE document = ?1")?;
    for passage in passages.query_map([document], |row| row.try_into())? {
        let (passage, text): (i64, String) = passage?;
        put_terms(db, passage, &title, &indexed(&text))?;
    }
    Ok(())
}

fn put_terms(db: &Connection, passage: i64, title: &str, body: &str) -> rusqlite::Result<()> {
    let insert = "INSERT OR REPLACE INTO terms (rowid, title, body) VALUES (?1, ?2, ?3)";
    db.prepare_cached(insert)?.execute(params![passage, title, body]).map(drop)
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Without its ending, if it is only the file's name.
pub(crate) fn plain_title(title: &str, path: &Path) -> String {
    path.file_stem().filter(|_| title == name_of(path)).map_or(title.into(), |stem| stem.to_string_lossy().into())
}

/// People remember a file's name as often as its title.
pub(crate) fn title_terms(title: &str, path: &Path) -> String {
    if path.to_str().is_some_and(|path| path.starts_with(crate::RECORD_LEAD)) {
        return indexed(title);
    }
    let (title, stem) = (plain_title(title, path), path.file_stem().unwrap_or_default().to_string_lossy());
    indexed(&if title == stem { title } else { format!("{title} {stem}") })
}

/// Whole sentences, never across a page or a place. Each runs to the start of the next, so that together they are the text.
fn passages(Text { text, pages, outline, .. }: &Text) -> impl Iterator<Item = (usize, &str)> {
    let places = outline.starts();
    let sections = pages.split(Span { start: 0, end: text.len() }).flat_map(|page| places.split(page));
    let mut starts: Vec<usize> = sections
        .flat_map(|section| {
            parts(&Index::new("", section.of(text)), PASSAGE_CHARS)
                .into_iter()
                .map(move |part| section.start + part.start)
        })
        .collect();
    starts.first_mut().into_iter().for_each(|first| *first = 0);
    let ends: Vec<usize> = starts.iter().copied().skip(1).chain([text.len()]).collect();
    starts.into_iter().zip(ends).map(|(start, end)| (start, Span { start, end }.of(text)))
}
