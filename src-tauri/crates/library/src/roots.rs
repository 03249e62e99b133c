//! The files and folders that the user added. A document is in the library while it is under any of them.

use std::path::{Path, PathBuf};

use footnote_protocol::library::{DocumentId, Root};
use footnote_protocol::{LibraryProblem, Problem, Result};
use rusqlite::{Connection, params};

use crate::Library;

impl Library {
    /// Returns the path as it is kept. Nothing is read yet.
    pub fn add_root(&self, path: &Path) -> Result<PathBuf> {
        let whole = dunce::canonicalize(path).map_err(|error| Problem::unreadable(path, &error))?;
        let row = params![whole.to_string_lossy(), whole.is_dir()];
        self.write(|db| db.execute("INSERT OR REPLACE INTO roots VALUES (?1, ?2)", row))?;
        Ok(whole)
    }

    /// Returns how many documents went with it. The folder itself need not be there any more.
    pub fn remove_root(&self, path: &Path) -> Result<usize> {
        let whole = dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into());
        let removed = self.write(|db| {
            let before = all(db)?;
            let Some((root, _)) = before.iter().find(|(root, _)| *root == whole || root == path) else {
                return Ok(None);
            };
            db.execute("DELETE FROM roots WHERE path = ?1", [root.to_string_lossy()])?;
            let (left, mut orphans) = (all(db)?, documents(db)?);
            orphans.retain(|(_, path, _)| !covers(&left, path));
            for (id, ..) in &orphans {
                db.execute("DELETE FROM documents WHERE id = ?1", [id])?;
            }
            Ok(Some(orphans.len()))
        })?;
        let removed = removed.ok_or_else(|| LibraryProblem::NotInLibrary { path: path.display().to_string() })?;
        self.purge().map(|()| removed)
    }

    pub fn roots(&self) -> Result<Vec<Root>> {
        let (roots, documents) = self.read(|db| Ok((all(db)?, documents(db)?)))?;
        let described = roots.into_iter().map(|(root, is_folder)| {
            let within = documents.iter().filter(|(_, path, _)| path.starts_with(&root));
            let (read, unread): (Vec<_>, Vec<_>) = within.partition(|(.., is_read)| *is_read);
            let path = root.display().to_string();
            let is_missing = !root.exists() || !read.is_empty() && is_away(&root, is_folder);
            Root { path, is_folder, is_missing, documents: read.len(), unread: unread.len() }
        });
        Ok(described.collect())
    }

    /// Lists the roots of a library's file without opening it as a library, which would write to it.
    pub fn roots_in(file: &Connection) -> rusqlite::Result<Vec<(PathBuf, bool)>> {
        all(file)
    }

    /// Adds a root of a backup. It may be on a disk that is not there yet.
    pub fn restore_root(&self, path: &Path, is_folder: bool) -> Result<()> {
        let row = params![path.to_string_lossy(), is_folder];
        self.write(|db| db.execute("INSERT OR IGNORE INTO roots VALUES (?1, ?2)", row)).map(drop)
    }

    pub fn has_roots(&self) -> Result<bool> {
        self.read(all).map(|roots| !roots.is_empty())
    }
}

/// Each with whether it is a folder.
pub(crate) fn all(db: &Connection) -> rusqlite::Result<Vec<(PathBuf, bool)>> {
    let mut query = db.prepare_cached("SELECT path, is_folder FROM roots ORDER BY path")?;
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

fn documents(db: &Connection) -> rusqlite::Result<Vec<(DocumentId, PathBuf, bool)>> {
    let mut query = db.prepare_cached("SELECT id, path, problem IS NULL FROM documents")?;
    query.query_map([], |row| Ok((row.get(0)?, row.get::<_, String>(1)?.into(), row.get(2)?)))?.collect()
}
