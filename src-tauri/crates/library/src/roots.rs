//! The files, folders and files of references that the user added to a collection.

use std::path::{Path, PathBuf};

use footnote_protocol::library::Root;
use footnote_protocol::{LibraryProblem, Problem, Result};
use rusqlite::{Connection, params};

use crate::collection::sweep;
use crate::{Collection, Library, count};

impl Library {
    /// Returns the path as it is kept. Nothing is read yet.
    pub fn add_root(&self, collection: &Collection, path: &Path) -> Result<PathBuf> {
        let whole = dunce::canonicalize(path).map_err(|error| Problem::unreadable(path, &error))?;
        let row = params![whole.to_string_lossy(), whole.is_dir(), collection.key()];
        self.write(|db| db.execute("INSERT OR REPLACE INTO roots VALUES (?1, ?2, ?3)", row))?;
        Ok(whole)
    }

    /// `path` is a root, or the path of a record. Returns how many documents went with it. It need not be on the disk.
    pub fn remove_root(&self, collection: &Collection, path: &Path) -> Result<usize> {
        let whole = dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into());
        let removed = self.write(|db| {
            let row = params![collection.key(), whole.to_string_lossy(), path.to_string_lossy()];
            let before = collection.members(db)?.len();
            let records = "DELETE FROM filed WHERE project = ?1
                           AND (origin IN (?2, ?3) OR record IN (SELECT record FROM documents WHERE path IN (?2, ?3)))";
            if db.execute("DELETE FROM roots WHERE project = ?1 AND path IN (?2, ?3)", row)?
                + db.execute(records, row)?
                == 0
            {
                return Ok(None);
            }
            sweep(db)?;
            Ok(Some(before - collection.members(db)?.len()))
        })?;
        let removed = removed.ok_or_else(|| LibraryProblem::NotInLibrary { path: path.display().to_string() })?;
        self.purge().map(|()| removed)
    }

    pub fn roots(&self, collection: &Collection) -> Result<Vec<Root>> {
        self.read(|db| {
            let members = collection.members(db)?;
            let mut query = db.prepare_cached("SELECT path, is_folder FROM roots WHERE project = ?1 ORDER BY path")?;
            let roots = query.query_map([collection.key()], |row| {
                let (path, is_folder): (String, bool) = row.try_into()?;
                let within = members.iter().filter(|member| member.path.starts_with(&path));
                let (read, unread): (Vec<_>, Vec<_>) = within.partition(|member| member.is_read);
                let is_missing = !Path::new(&path).exists() || !read.is_empty() && is_away(Path::new(&path), is_folder);
                Ok(Root { path, is_folder, is_missing, documents: read.len(), unread: unread.len() })
            })?;
            let mut query = db.prepare_cached(
                "SELECT origin, count(*) FROM filed WHERE project = ?1 AND origin != '' GROUP BY origin",
            )?;
            let lists = query.query_map([collection.key()], |row| {
                Ok(Root {
                    path: row.get(0)?,
                    is_folder: false,
                    is_missing: false,
                    documents: count(row, 1)?,
                    unread: 0,
                })
            })?;
            roots.chain(lists).collect()
        })
    }

    /// Lists the files and folders of every collection that are on the disk.
    pub fn paths_to_watch(&self) -> Result<Vec<String>> {
        let present = self.read(all)?.into_iter().filter(|(path, _)| path.exists());
        Ok(present.map(|(path, _)| path.display().to_string()).collect())
    }
}

/// Lists the roots of every collection and the files of records, each with whether it is a folder.
pub(crate) fn all(db: &Connection) -> rusqlite::Result<Vec<(PathBuf, bool)>> {
    let mut query = db.prepare_cached(
        "SELECT path, is_folder FROM roots UNION SELECT file, 0 FROM records JOIN filed ON id = record WHERE file NOT NULL",
    )?;
    query.query_map([], |row| Ok((row.get::<_, String>(0)?.into(), row.get(1)?)))?.collect()
}

/// Whether the root may be on a disk that will come back. An unplugged disk's mount point is an empty folder.
pub(crate) fn is_away(root: &Path, is_folder: bool) -> bool {
    let is_bare = |folder: &Path| !folder.exists() || folder.read_dir().is_ok_and(|mut names| names.next().is_none());
    if is_folder { is_bare(root) } else { root.parent().is_none_or(is_bare) }
}

pub(crate) fn covers(roots: &[(PathBuf, bool)], path: &Path) -> bool {
    roots.iter().any(|(root, _)| path.starts_with(root))
}
