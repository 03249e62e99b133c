//! Sources and the stored copies of their text.

use footnote_protocol::{
    DocumentTable, Outline, Pagination, Result, Snapshot, SnapshotId, Source, SourceId, SourceKind, Work,
};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row, params};
use serde_json::json;

use crate::history::{damaged, json, time};
use crate::pictures::insert_picture;
use crate::{History, sha256};

#[derive(Clone, Debug, PartialEq)]
pub struct NewSnapshot {
    /// What makes two snapshots the same source. A page that redirects has two; the first is the one kept.
    pub identities: Vec<String>,
    pub kind: SourceKind,
    pub title: String,
    pub url: Option<String>,
    pub published: Option<String>,
    pub author: Option<String>,
    pub text: String,
    pub links: Vec<String>,
    pub pages: Pagination,
    pub outline: Outline,
    pub tables: Vec<DocumentTable>,
    /// The picture that the source is, as a model may be sent it.
    pub picture: Option<Vec<u8>>,
    pub doi: Option<String>,
    /// An attachment's copy, as a path within the workspace.
    pub file: Option<String>,
    pub work: Option<Box<Work>>,
}

impl NewSnapshot {
    pub fn new(identity: String, kind: SourceKind, title: String, text: String) -> Self {
        let (url, published, author, links, pages, outline, tables, picture, doi, file, work) = Default::default();
        Self {
            identities: vec![identity],
            kind,
            title,
            url,
            published,
            author,
            text,
            links,
            pages,
            outline,
            tables,
            picture,
            doi,
            file,
            work,
        }
    }

    /// The same picture is the same source, wherever it came from.
    pub fn of_picture(title: String, bytes: Vec<u8>, text: String) -> Self {
        let identity = format!("picture:{}", sha256(&bytes));
        Self { picture: Some(bytes), ..Self::new(identity, SourceKind::Picture, title, text) }
    }
}

const SOURCE: &str = "id, source, kind, title, url, published, author, doi, picture, coalesce(work, 'null')";
const REST: &str = "taken, hash, links, text, coalesce(pages, '[]'), coalesce(outline, '[]'), file,
    coalesce(tables, '[]')";
const TABLES: &str = "snapshots LEFT JOIN
    (SELECT snapshot AS id, * FROM snapshot_details) USING (session, id)";

impl History {
    /// A known source keeps its number, and an unchanged text its snapshot.
    pub fn add_snapshot(&self, session: &str, new: &NewSnapshot) -> Result<(SourceId, SnapshotId)> {
        let (hash, kind) = (sha256(&new.text), <&str>::from(new.kind));
        let list = |texts: &[String]| serde_json::Value::from(texts).to_string();
        let work = new.work.as_ref().map(|work| json!(work).to_string());
        self.write(|db| {
            let known = "SELECT min(id) FROM sources WHERE session = ?1 AND identity IN (SELECT value FROM json_each(?2))";
            let source = match db.query_row(known, [session, &list(&new.identities)], |row| row.get(0))? {
                Some(source) => source,
                None => db.query_row(
                    "INSERT INTO sources SELECT ?1, coalesce(max(id), 0) + 1, ?2 FROM sources WHERE session = ?1 RETURNING id",
                    params![session, new.identities.first()],
                    |row| row.get(0),
                )?,
            };
            let newest = "SELECT id, hash FROM snapshots WHERE session = ?1 AND source = ?2 AND kind = ?3 ORDER BY id DESC";
            let newest = db.query_row(newest, params![session, source, kind], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)));
            if let Some((id, _)) = newest.optional()?.filter(|(_, known)| *known == hash) {
                // The user may have corrected the record, or the paper may have been retracted since.
                let renew = "UPDATE snapshot_details SET work = coalesce(?3, work) WHERE session = ?1 AND snapshot = ?2";
                db.execute(renew, params![session, id, work])?;
                return Ok((source, id));
            }
            let now = Timestamp::now().as_millisecond();
            let id = db.query_row(
                "INSERT INTO snapshots SELECT ?1, coalesce(max(id), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10
                 FROM snapshots WHERE session = ?1 RETURNING id",
                params![session, source, kind, new.title, new.url, new.published, now, hash, list(&new.links), new.text],
                |row| row.get(0),
            )?;
            let [pages, outline, tables] = [json!(new.pages), json!(new.outline), json!(new.tables)].map(|list| list.to_string());
            let picture = new.picture.as_ref().map(|bytes| insert_picture(db, session, bytes)).transpose()?;
            db.execute(
                "INSERT INTO snapshot_details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", params![session, id, new.author, pages, new.doi, new.file, outline, tables, picture, work],
            )?;
            Ok((source, id))
        })
    }

    pub fn sources(&self, session: &str) -> Result<Vec<Source>> {
        let query =
            format!("SELECT {SOURCE} FROM {TABLES} WHERE session = ?1 ORDER BY source, kind = 'snippet', id DESC");
        let mut sources: Vec<Source> =
            self.read(|db| db.prepare_cached(&query)?.query_map([session], source)?.collect())?;
        // A catalogue's hit often knows more of a paper than the paper's own page does.
        sources.dedup_by(|older, best| {
            let is_same = older.id == best.id;
            if let Some(work) = older.work.as_ref().filter(|_| is_same && older.kind == SourceKind::Snippet) {
                best.work.get_or_insert_default().fill_from(work);
            }
            is_same
        });
        Ok(sources)
    }

    pub fn snapshot(&self, session: &str, id: SnapshotId) -> Result<Snapshot> {
        let query = format!("SELECT {SOURCE}, {REST} FROM {TABLES} WHERE session = ?1 AND id = ?2");
        self.read(|db| db.prepare_cached(&query)?.query_row(params![session, id], snapshot))
    }

    pub fn snapshots_after(&self, session: &str, last: SnapshotId) -> Result<Vec<SnapshotId>> {
        let query = "SELECT id FROM snapshots WHERE session = ? AND id > ? ORDER BY id";
        self.read(|db| db.prepare_cached(query)?.query_map(params![session, last], |row| row.get(0))?.collect())
    }

    /// Oldest first: all of the session's, or those of one source.
    pub fn snapshots(&self, session: &str, source: Option<SourceId>) -> Result<Vec<Snapshot>> {
        let filter = "session = ?1 AND (?2 IS NULL OR source = ?2)";
        let query = format!("SELECT {SOURCE}, {REST} FROM {TABLES} WHERE {filter} ORDER BY id");
        self.read(|db| db.prepare_cached(&query)?.query_map(params![session, source], snapshot)?.collect())
    }

    pub fn identity(&self, session: &str, source: SourceId) -> Result<Option<String>> {
        let query = "SELECT identity FROM sources WHERE session = ?1 AND id = ?2";
        self.read(|db| db.query_row(query, params![session, source], |row| row.get(0)).optional())
    }

    /// Returns a stored snapshot as it was given, without its picture.
    pub fn as_given(&self, session: &str, snapshot: SnapshotId) -> Result<NewSnapshot> {
        let Snapshot {
            source,
            kind,
            title,
            url,
            published,
            author,
            text,
            links,
            pages,
            outline,
            tables,
            doi,
            file,
            work,
            ..
        } = self.snapshot(session, snapshot)?;
        let plain = NewSnapshot::new(self.identity(session, source)?.unwrap_or_default(), kind, title, text);
        Ok(NewSnapshot { url, published, author, links, pages, outline, tables, doi, file, work, ..plain })
    }

    /// The identity of the attachment that has just this text.
    pub fn document_with(&self, session: &str, text: &str) -> Result<Option<String>> {
        let query = "SELECT identity FROM sources WHERE session = ?1
                     AND id IN (SELECT source FROM snapshots WHERE session = ?1 AND kind = 'document' AND hash = ?2)";
        self.read(|db| db.query_row(query, [session, &sha256(text)], |row| row.get(0)).optional())
    }

    /// Whether `url` is a search hit, a page or a page's link in this session. What was imported may be made up.
    pub fn has_seen_address(&self, session: &str, url: &str) -> Result<bool> {
        let query = "SELECT EXISTS (SELECT 1 FROM snapshots WHERE session = ?1
                     AND id > coalesce((SELECT last_snapshot FROM imports WHERE session = ?1), 0)
                     AND (url = ?2 OR ?2 IN (SELECT value FROM json_each(links))))";
        self.read(|db| db.query_row(query, [session, url], |row| row.get(0)))
    }
}

fn source(row: &Row<'_>) -> rusqlite::Result<Source> {
    Ok(Source {
        snapshot: row.get(0)?,
        id: row.get(1)?,
        kind: row.get_ref(2)?.as_str()?.parse().map_err(|error| damaged(2, error))?,
        title: row.get(3)?,
        url: row.get(4)?,
        published: row.get(5)?,
        author: row.get(6)?,
        doi: row.get(7)?,
        picture: row.get(8)?,
        work: json(row, 9)?,
    })
}

fn snapshot(row: &Row<'_>) -> rusqlite::Result<Snapshot> {
    let Source { id: source, kind, title, url, published, author, doi, picture, work, snapshot: id } = source(row)?;
    let (taken, hash, links, text) = (time(row, 10)?, row.get(11)?, json(row, 12)?, row.get(13)?);
    let (pages, outline, file, tables) = (json(row, 14)?, json(row, 15)?, row.get(16)?, json(row, 17)?);
    Ok(Snapshot {
        id,
        source,
        kind,
        title,
        url,
        published,
        author,
        taken,
        hash,
        links,
        text,
        pages,
        outline,
        tables,
        picture,
        doi,
        file,
        work,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Home;

    #[test]
    fn one_address_keeps_one_number_through_its_snapshots() {
        let folder = tempfile::tempdir().unwrap();
        let history = History::open(&Home::at(folder.path()).unwrap()).unwrap();
        let session = history.create("").unwrap();
        let add = |identity: &str, kind, text: &str| {
            let new = NewSnapshot::new(identity.into(), kind, text.into(), text.into());
            history.add_snapshot(&session, &new).unwrap()
        };
        assert_eq!(add("a", SourceKind::Snippet, "5%"), (1, 1));
        assert_eq!(add("b", SourceKind::Page, "other"), (2, 2));
        assert_eq!(add("a", SourceKind::Page, "15%"), (1, 3));
        assert_eq!(add("a", SourceKind::Page, "15%"), (1, 3));
        assert_eq!(add("a", SourceKind::Snippet, "6%"), (1, 4));
        let sources: Vec<_> =
            history.sources(&session).unwrap().into_iter().map(|s| (s.id, s.kind, s.snapshot)).collect();
        assert_eq!(sources, [(1, SourceKind::Page, 3), (2, SourceKind::Page, 2)]);
        assert_eq!(history.snapshots(&session, Some(1)).unwrap().len(), 3);
    }
}
