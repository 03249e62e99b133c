//! Puts a document in the index, each in one transaction, so that an interrupted indexing goes on where it stopped.

use std::path::Path;

use footnote_evidence::{Index, parts};
use footnote_protocol::library::DocumentId;
use footnote_protocol::{DocumentTable, FileProblem, Outline, Pagination, Problem, Result, Span};
use rusqlite::{Connection, OptionalExtension, params};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::changes::key;
use crate::keywords::indexed;
use crate::{File, Library, roots};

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
}

impl Library {
    /// A file that could not be read loses its old text, and is listed with the reason.
    pub fn put(&self, file: &File, read: Result<Text>) -> Result<()> {
        // Such a file is tried again each time: whatever frees it need not change its time.
        let is_locked = matches!(read, Err(Problem::File(FileProblem::Unreadable { .. })));
        let problem = read.as_ref().err().map(|problem| json!(problem).to_string());
        let text = read.unwrap_or_else(|_| Text { title: name_of(&file.path), ..Text::default() });
        let passages: Vec<(usize, &str, String)> =
            passages(&text).map(|(start, passage)| (start, passage, indexed(passage))).collect();
        let title = title_terms(&text.title, &file.path);
        self.write(|db| {
            // Its folder may have been removed while it was being read.
            if !roots::covers(&roots::all(db)?, &file.path) {
                return Ok(());
            }
            let upsert = "INSERT INTO documents VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
                ON CONFLICT (path) DO UPDATE SET
                (title, author, published, doi, page_count, problem, stamp, file_hash, text_hash, pages, outline, tables)
                = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13) RETURNING id";
            let row = params![
                key(&file.path),
                text.title,
                text.author,
                text.published,
                text.doi,
                text.pages.0.len() as u32,
                problem,
                if is_locked { "" } else { &file.stamp },
                file.hash,
                hex::encode(Sha256::digest(&text.text)),
                json!(text.pages).to_string(),
                json!(text.outline).to_string(),
                json!(text.tables).to_string(),
            ];
            let id: DocumentId = db.prepare_cached(upsert)?.query_row(row, |row| row.get(0))?;
            db.prepare_cached("DELETE FROM passages WHERE document = ?1")?.execute([id])?;
            for (start, passage, terms) in &passages {
                let insert = "INSERT INTO passages VALUES (NULL, ?1, ?2, ?3)";
                let passage = db.prepare_cached(insert)?.insert(params![id, *start as u32, passage])?;
                put_terms(db, passage, &title, terms)?;
            }
            Ok(())
        })
    }

    /// Gives `file` the text that its path, or else the document `renamed`, has for the same bytes. Returns whether
    /// there was any.
    pub(crate) fn adopt(&self, file: &File, renamed: Option<DocumentId>) -> Result<bool> {
        let path = key(&file.path);
        self.write(|db| {
            let touch = "UPDATE documents SET stamp = ?3 WHERE path = ?1 AND file_hash = ?2 AND problem IS NULL";
            let is_touched = db.prepare_cached(touch)?.execute(params![path, file.hash, file.stamp])? > 0;
            let Some(id) = renamed else { return Ok(is_touched) };
            let find = "SELECT path, title FROM documents WHERE id = ?1 AND problem IS NULL";
            let old =
                db.query_row(find, [id], |row| Ok((row.get::<_, String>(0)?, row.get::<_, String>(1)?))).optional()?;
            let Some((old_path, title)) = old.filter(|_| !is_touched) else {
                return db.execute("DELETE FROM documents WHERE id = ?1", [id]).map(|_| is_touched);
            };
            let title = if title == name_of(Path::new(&old_path)) { name_of(&file.path) } else { title };
            db.execute("DELETE FROM documents WHERE path = ?1", [&path])?;
            let rename = "UPDATE documents SET (path, title, stamp) = (?2, ?3, ?4) WHERE id = ?1";
            db.execute(rename, params![id, path, title, file.stamp])?;
            put_terms_again(db, id, &title, &file.path)?;
            Ok(true)
        })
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

fn put_terms_again(db: &Connection, document: DocumentId, title: &str, path: &Path) -> rusqlite::Result<()> {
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

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Without its ending, if it is only the file's name.
pub(crate) fn plain_title(title: &str, path: &Path) -> String {
    path.file_stem().filter(|_| title == name_of(path)).map_or(title.into(), |stem| stem.to_string_lossy().into())
}

/// People remember a file's name as often as its title.
pub(crate) fn title_terms(title: &str, path: &Path) -> String {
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
