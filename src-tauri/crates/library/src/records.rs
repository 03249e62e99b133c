//! Keeps records, merges duplicates, and gives each record one document: its file, or else its abstract.

use std::path::{Path, PathBuf};

use footnote_evidence::occurrences;
use footnote_protocol::library::DocumentId;
use footnote_protocol::project::{Record, SavedPage};
use footnote_protocol::{LibraryProblem, Result, Work, WorkKind};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde_json::json;

use crate::passages::{Prepared, put_terms_again};
use crate::{Collection, File, Library, Text, json, new_id};

/// The path of a record that has no file begins with this.
pub const RECORD_LEAD: &str = "record:";
pub(crate) const RECORD_COLUMNS: &str = "id, work, summary, page, file";

impl Library {
    /// `origin` is the file that they came in. Returns how many were new to the collection.
    pub fn add_records(&self, collection: &Collection, origin: &str, records: Vec<Record>) -> Result<usize> {
        self.write(|db| {
            let mut added = 0;
            for record in records {
                let id = merge(db, Some(collection), new_id(), record)?;
                let known = "SELECT 1 FROM filed WHERE record = ?1 AND project = ?2";
                added += usize::from(!db.prepare_cached(known)?.exists([&id, collection.key()])?);
                db.execute("INSERT OR IGNORE INTO filed VALUES (?1, ?2, ?3)", [&id, collection.key(), origin])?;
            }
            Ok(added)
        })
    }

    /// The user's details take the place of all that a file or a record gave.
    pub fn correct(&self, document: DocumentId, work: Work) -> Result<()> {
        let is_known = self.write(|db| {
            let find = "SELECT path, record FROM documents WHERE id = ?1 AND problem IS NULL";
            let found = db.query_row(find, [document], |row| <(String, Option<String>)>::try_from(row));
            let Some((path, id)) = found.optional()? else { return Ok(false) };
            let (id, record) = match id {
                Some(id) => by_id(db, &id)?,
                None => (new_id(), Record { file: Some(path.into()), ..Record::default() }),
            };
            save(db, &id, &Record { work, ..record }).map(|()| true)
        })?;
        if is_known { Ok(()) } else { Err(LibraryProblem::NoSuchDocument { id: document.to_string() }.into()) }
    }
}

/// Returns the id of the record, which is that of an earlier one for a duplicate. Duplicates are looked for only `within`
/// one collection, so that none gets another's file.
pub(crate) fn merge(db: &Connection, within: Option<&Collection>, id: String, new: Record) -> rusqlite::Result<String> {
    let (doi, file) = (new.work.doi.to_lowercase(), new.file.as_deref().map(Path::to_string_lossy));
    let mut query = db.prepare_cached(&format!(
        "SELECT {RECORD_COLUMNS} FROM records WHERE id = ?1 OR file = ?4 OR (doi = nullif(?2, '') OR likeness = ?3)
         AND EXISTS (SELECT 1 FROM filed WHERE record = id AND project = ?5)"
    ))?;
    let wanted = params![id, doi, likeness(&new.work), file, within.map(Collection::key)];
    let alike: Vec<(String, Record)> = query.query_map(wanted, read)?.collect::<rusqlite::Result<_>>()?;
    let is_same = |(own_id, own): &&(String, Record)| {
        let has_same_file = own.file.is_some() && own.file == new.file;
        *own_id == id || is_same_work(&own.work, &new.work) || has_same_file && own.work.kind != WorkKind::Chapter
    };
    let is_taken = alike.iter().any(|(_, other)| other.file == new.file);
    let (id, mut record) = alike.iter().find(is_same).cloned().unwrap_or((id, Record::default()));
    record.work.fill_from(&new.work);
    record.page = new.page.or(record.page);
    record.summary = std::cmp::max_by_key(new.summary, record.summary, String::len);
    if !is_taken && new.file.is_some() && record.file.as_ref().is_none_or(|file| !file.exists()) {
        record.file = new.file;
    }
    save(db, &id, &record).map(|()| id)
}

fn is_same_work(one: &Work, other: &Work) -> bool {
    let differ =
        |one: &str, other: &str| !one.is_empty() && !other.is_empty() && one.to_lowercase() != other.to_lowercase();
    let [first, second] = [one, other].map(|work| work.authors.first().cloned().unwrap_or_default());
    if !one.doi.is_empty() && !other.doi.is_empty() {
        // The abstracts of a conference, and the chapters of a book, often carry the DOI of the whole.
        let [own, theirs] = [one, other].map(|work| occurrences(&work.title));
        let is_unlike = own.iter().filter(|term| theirs.contains(term)).count() * 2 < own.len().min(theirs.len());
        let is_another_part = is_unlike && (differ(&first.family, &second.family) || one.kind == WorkKind::Chapter);
        return !differ(&one.doi, &other.doi) && !is_another_part;
    }
    let [initial, other_initial] = [first, second].map(|name| name.given.chars().take(1).collect::<String>());
    let numbers = [(&one.volume, &other.volume), (&one.issue, &other.issue), (&initial, &other_initial)];
    likeness(one) == likeness(other)
        && !numbers.iter().any(|(own, theirs)| differ(own.trim_start_matches('0'), theirs.trim_start_matches('0')))
}

/// Two pages may share a title, and have no author or year to tell them apart.
fn likeness(work: &Work) -> String {
    let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !"+#".contains(c), "");
    let author = work.authors.first().map_or_else(|| work.url.clone(), |name| occurrences(&name.family).concat());
    format!("{} {author} {}", plain(&work.title), work.year().unwrap_or_default())
}

fn save(db: &Connection, id: &str, Record { work, summary, page, file }: &Record) -> rusqlite::Result<()> {
    let upsert = "INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                  ON CONFLICT (id) DO UPDATE SET (file, doi, likeness, work, summary, page) = (?2, ?3, ?4, ?5, ?6, ?7)";
    let (file, page) = (file.as_deref().map(Path::to_string_lossy), page.as_ref().map(|page| json!(page).to_string()));
    let row = params![id, file, work.doi.to_lowercase(), likeness(work), json!(work).to_string(), summary, page];
    db.prepare_cached(upsert)?.execute(row)?;
    settle(db, id)
}

pub(crate) fn read(row: &Row<'_>) -> rusqlite::Result<(String, Record)> {
    let (work, file) = (json(row, 1)?.unwrap_or_default(), row.get::<_, Option<String>>(4)?.map(PathBuf::from));
    Ok((row.get(0)?, Record { work, summary: row.get(2)?, page: json(row, 3)?, file }))
}

fn by_id(db: &Connection, id: &str) -> rusqlite::Result<(String, Record)> {
    db.prepare_cached(&format!("SELECT {RECORD_COLUMNS} FROM records WHERE id = ?1"))?.query_row([id], read)
}

/// Settles the record of the file at `path`, if it has one.
pub(crate) fn settle_file(db: &Connection, path: &str) -> rusqlite::Result<()> {
    let id =
        db.prepare_cached("SELECT id FROM records WHERE file = ?1")?.query_row([path], |row| row.get::<_, String>(0));
    id.optional()?.map_or(Ok(()), |id| settle(db, &id))
}

/// Settles the records whose files have gone.
pub(crate) fn settle_the_bereft(db: &Connection) -> rusqlite::Result<()> {
    let query =
        "SELECT DISTINCT record FROM filed WHERE NOT EXISTS (SELECT 1 FROM documents WHERE record = filed.record)";
    let ids: Vec<String> = db.prepare(query)?.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    ids.iter().try_for_each(|id| settle(db, id))
}

fn settle(db: &Connection, id: &str) -> rusqlite::Result<()> {
    let ((_, record), own_path) = (by_id(db, id)?, format!("{RECORD_LEAD}{id}"));
    let file = record.file.as_deref().map(Path::to_string_lossy).unwrap_or_default().into_owned();
    db.prepare_cached("UPDATE documents SET record = NULL WHERE record = ?1")?.execute([id])?;
    let mut readable = db.prepare_cached("SELECT id FROM documents WHERE path = ?1 AND problem IS NULL")?;
    let (document, was, is) = match readable.query_row([&file], |row| row.get(0)).optional()? {
        Some(document) => {
            db.prepare_cached("DELETE FROM documents WHERE path = ?1")?.execute([&own_path])?;
            put_terms_again(db, document, &record.work.title, Path::new(&file))?;
            (document, &own_path, &file)
        }
        None => {
            let stand_in = File { path: own_path.clone().into(), stamp: String::new(), hash: String::new() };
            (Prepared::new(&stand_in, &text_of(record)).store(db, &stand_in, None)?, &file, &own_path)
        }
    };
    // A document that was unticked stays so when its file comes or goes.
    db.prepare_cached("UPDATE OR IGNORE unticked SET path = ?2 WHERE path = ?1")?.execute([was, is])?;
    db.prepare_cached("UPDATE documents SET record = ?2 WHERE id = ?1")?.execute(params![document, id]).map(drop)
}

fn text_of(Record { work, summary, page, .. }: Record) -> Text {
    let SavedPage { text, pages } = page.unwrap_or_else(|| {
        let details = [work.byline(), work.container.clone(), work.date.clone()];
        let details: Vec<String> = details.into_iter().filter(|detail| !detail.is_empty()).collect();
        let text = format!("{}\n\n{}\n\n{summary}", work.title, details.join(". ")).trim().into();
        SavedPage { text, pages: Default::default() }
    });
    Text { title: work.title, text, pages, ..Text::default() }
}
