//! Which documents belong to the library itself, and which to a project. A file is indexed once, however many have it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use footnote_protocol::Result;
use footnote_protocol::library::DocumentId;
use footnote_protocol::project::ProjectId;
use rusqlite::{Connection, params};

use crate::Library;

#[derive(Clone, Debug, Default)]
pub struct Collection {
    /// None is the library itself.
    pub project: Option<ProjectId>,
    /// Leaves out the documents that the user has unticked.
    pub only_ticked: bool,
}

pub(crate) struct Member {
    pub id: DocumentId,
    pub path: PathBuf,
    pub is_read: bool,
    pub is_ticked: bool,
}

impl Collection {
    pub(crate) fn key(&self) -> &str {
        self.project.as_deref().unwrap_or_default()
    }

    pub(crate) fn members(&self, db: &Connection) -> rusqlite::Result<Vec<Member>> {
        let mut roots = db.prepare_cached("SELECT path FROM roots WHERE project = ?1")?;
        let roots = roots.query_map([self.key()], |row| Ok(PathBuf::from(row.get::<_, String>(0)?)))?;
        let roots: HashSet<PathBuf> = roots.collect::<rusqlite::Result<_>>()?;
        let mut query = db.prepare_cached(
            "SELECT id, path, problem IS NULL, path NOT IN (SELECT path FROM unticked WHERE project = ?1),
                    path IN (SELECT coalesce(file, '') FROM records JOIN filed ON id = record WHERE project = ?1)
                    OR coalesce(record, '') IN (SELECT record FROM filed WHERE project = ?1)
             FROM documents",
        )?;
        let (mut members, mut rows) = (Vec::new(), query.query([self.key()])?);
        while let Some(row) = rows.next()? {
            let path = PathBuf::from(row.get::<_, String>(1)?);
            let (is_ticked, is_filed) = (row.get::<_, bool>(3)?, row.get::<_, bool>(4)?);
            if (is_filed || path.ancestors().any(|above| roots.contains(above))) && (is_ticked || !self.only_ticked) {
                members.push(Member { id: row.get(0)?, path, is_read: row.get(2)?, is_ticked });
            }
        }
        Ok(members)
    }

    /// Returns None if the collection is the whole index, which needs no filter.
    pub(crate) fn ids(&self, db: &Connection) -> rusqlite::Result<Option<HashSet<DocumentId>>> {
        if self.project.is_none() && !db.prepare_cached("SELECT 1 FROM projects")?.exists([])? {
            return Ok(None);
        }
        Ok(Some(self.members(db)?.into_iter().map(|member| member.id).collect()))
    }
}

impl Library {
    /// Returns the collection's documents that were read, and those that could not be.
    pub fn counts(&self, collection: &Collection) -> Result<(usize, usize)> {
        let members = self.read(|db| collection.members(db))?;
        let read = members.iter().filter(|member| member.is_read).count();
        Ok((read, members.len() - read))
    }

    pub fn holds(&self, collection: &Collection, document: DocumentId) -> Result<bool> {
        Ok(self.read(|db| collection.ids(db))?.is_none_or(|ids| ids.contains(&document)))
    }

    /// Whether anything was added to the collection or, with None, to any.
    pub fn has_additions(&self, collection: Option<&Collection>) -> Result<bool> {
        let query = "SELECT 1 FROM (SELECT project FROM roots UNION ALL SELECT project FROM filed) WHERE project = coalesce(?1, project)";
        self.read(|db| db.prepare_cached(query)?.exists([collection.map(Collection::key)]))
    }

    pub fn tick(&self, project: &str, document: DocumentId, is_ticked: bool) -> Result<()> {
        let change = match is_ticked {
            true => "DELETE FROM unticked WHERE project = ?1 AND path IN (SELECT path FROM documents WHERE id = ?2)",
            false => "INSERT OR IGNORE INTO unticked SELECT ?1, path FROM documents WHERE id = ?2",
        };
        self.write(|db| db.execute(change, params![project, document])).map(drop)
    }
}

/// Whether any collection has the file.
pub(crate) fn is_wanted(db: &Connection, path: &Path) -> rusqlite::Result<bool> {
    let mut root = db.prepare_cached("SELECT 1 FROM roots WHERE path = ?1")?;
    for above in path.ancestors() {
        if root.exists([above.to_string_lossy()])? {
            return Ok(true);
        }
    }
    let filed = "SELECT 1 FROM records JOIN filed ON id = record WHERE file = ?1";
    db.prepare_cached(filed)?.exists([path.to_string_lossy()])
}

/// Deletes the documents and the records that no collection has any more.
pub(crate) fn sweep(db: &Connection) -> rusqlite::Result<()> {
    let unfiled = "SELECT id, path FROM documents WHERE coalesce(record, '') NOT IN (SELECT record FROM filed)";
    let documents: Vec<(DocumentId, String)> =
        db.prepare(unfiled)?.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
    for (id, path) in documents {
        if !is_wanted(db, Path::new(&path))? {
            db.execute("DELETE FROM documents WHERE id = ?1", [id])?;
            db.execute("DELETE FROM unticked WHERE path = ?1", [&path])?;
            db.execute("DELETE FROM records WHERE file = ?1", [&path])?;
        }
    }
    db.execute("DELETE FROM records WHERE id NOT IN (SELECT record FROM filed) AND file IS NULL", []).map(drop)
}
