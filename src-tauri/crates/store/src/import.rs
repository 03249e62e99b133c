//! Takes in sessions from a file: all of them, or none.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};
use footnote_protocol::record::{Archive, ItemId};
use footnote_protocol::{Problem, Result, SourceId, StoreProblem};
use jiff::Timestamp;
use rusqlite::{Transaction, params};
use serde_json::json;
use tempfile::TempDir;

use crate::home::remove_folder;
use crate::pictures::insert_picture;
use crate::{History, inner_path};

const WORKSPACES: &str = "workspaces";
const TABLES: &str = "tables";
const PATH_BYTES: usize = 1000;

/// An id names folders and a lock, on any system. It is too long to be a device's name on Windows.
pub fn is_session_id(id: &str) -> bool {
    (8..=32).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// Whether `path` is within a workspace on every system, and in no hidden folder.
pub fn is_portable_path(path: &str) -> bool {
    let is_hidden = path.split('/').rev().skip(1).any(|folder| folder.starts_with('.'));
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    path.len() <= PATH_BYTES
        && !(is_hidden || has_drive || path.contains(char::is_control))
        && inner_path(path).is_ok_and(|tidy| tidy == path)
}

/// A session that was found sound. Its files and tables are in the [`Staging`].
pub struct Arrival {
    pub archive: Archive,
    /// No two are the same.
    pub identities: BTreeMap<SourceId, String>,
    pub pictures: Vec<Vec<u8>>,
}

/// Where files and tables wait until every session is ready. Dropping it removes them.
pub struct Staging(TempDir);

impl Staging {
    pub fn add_file(&self, session: &str, path: &str, bytes: &[u8]) -> Result<()> {
        let folder = self.folder(WORKSPACES, session)?;
        let write = || {
            std::fs::create_dir_all(&folder)?;
            let root = Dir::open_ambient_dir(&folder, ambient_authority())?;
            root.create_dir_all(Path::new(".").join(path).parent().unwrap_or(Path::new(".")))?;
            root.open_with(path, OpenOptions::new().write(true).create_new(true))?.write_all(bytes)
        };
        write().map_err(|error| Problem::unwritable(Path::new(path), &error))
    }

    pub fn tables_folder(&self, session: &str) -> Result<PathBuf> {
        self.folder(TABLES, session)
    }

    fn folder(&self, kind: &str, session: &str) -> Result<PathBuf> {
        let folder = is_session_id(session).then(|| self.0.path().join(kind).join(session));
        folder.ok_or_else(|| StoreProblem::NoSuchSession { session: session.into() }.into())
    }
}

impl History {
    /// It is in the data folder, so that moving out of it is a rename.
    pub fn staging(&self) -> Result<Staging> {
        let made = tempfile::Builder::new().prefix("importing-").tempdir_in(self.home.path());
        made.map(Staging).map_err(|error| Problem::unwritable(self.home.path(), &error))
    }

    /// Fails, and changes nothing, if a session has one of the ids already.
    pub fn import(&self, arrivals: &[Arrival], staging: &Staging) -> Result<()> {
        let (mut placed, mut trouble) = (Vec::new(), None);
        let stored = self.write(|db| {
            arrivals.iter().try_for_each(|arrival| insert(db, arrival))?;
            trouble = self.place_folders(arrivals, staging, &mut placed).err();
            // Any error undoes the transaction. The one that is told is `trouble`.
            if trouble.is_some() { Err(rusqlite::Error::InvalidQuery) } else { Ok(()) }
        });
        if stored.is_err() {
            placed.iter().for_each(|folder| drop(remove_folder(folder)));
        }
        trouble.map_or(stored, Err)
    }

    fn place_folders(&self, arrivals: &[Arrival], staging: &Staging, placed: &mut Vec<PathBuf>) -> Result<()> {
        for (Arrival { archive, .. }, kind) in arrivals.iter().flat_map(|one| [(one, WORKSPACES), (one, TABLES)]) {
            let (staged, parent) = (staging.folder(kind, &archive.session)?, self.home.path().join(kind));
            let target = parent.join(&archive.session);
            // No session had this id, so whatever is there was left by an import that was killed.
            remove_folder(&target)?;
            if staged.exists() {
                let moved = std::fs::create_dir_all(&parent).and_then(|()| std::fs::rename(&staged, &target));
                moved.map_err(|error| Problem::unwritable(&target, &error))?;
                placed.push(target);
            }
        }
        Ok(())
    }

    /// The items up to this one came from a file. It is 0 for a session that began here.
    pub fn last_imported_item(&self, session: &str) -> Result<ItemId> {
        let query = "SELECT coalesce(max(last_item), 0) FROM imports WHERE session = ?1";
        self.read(|db| db.query_row(query, [session], |row| row.get(0)))
    }
}

fn insert(db: &Transaction<'_>, Arrival { archive, identities, pictures }: &Arrival) -> rusqlite::Result<()> {
    let Archive { session, title, items, pinned, snapshots, .. } = archive;
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| db.prepare_cached(sql)?.execute(values);
    // A time in the future would keep the session at the top of the list.
    let now = Timestamp::now();
    let [created, updated] =
        [items.first(), items.last()].map(|item| item.map_or(now, |item| item.at.min(now)).as_millisecond());
    run(
        "INSERT INTO sessions (id, title, created, updated, pinned) VALUES (?, ?, ?, ?, ?)",
        params![session, title, created, updated, pinned],
    )?;
    let (last_item, last_snapshot) =
        (items.last().map_or(0, |item| item.id), snapshots.last().map_or(0, |last| last.id));
    run("INSERT INTO imports VALUES (?, ?, ?)", params![session, last_item, last_snapshot])?;
    for item in items {
        let values = params![session, item.id, item.parent, item.at.as_millisecond(), json!(item.entry).to_string()];
        run("INSERT INTO items VALUES (?, ?, ?, ?, ?)", values)?;
    }
    for (source, identity) in identities {
        run("INSERT INTO sources VALUES (?, ?, ?)", params![session, source, identity])?;
    }
    for one in snapshots {
        let (kind, taken) = (<&str>::from(one.kind), one.taken.as_millisecond());
        let [links, pages, outline, tables] =
            [json!(one.links), json!(one.pages), json!(one.outline), json!(one.tables)].map(|list| list.to_string());
        run(
            "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                session,
                one.id,
                one.source,
                kind,
                one.title,
                one.url,
                one.published,
                taken,
                one.hash,
                links,
                one.text
            ],
        )?;
        run(
            "INSERT INTO snapshot_details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![session, one.id, one.author, pages, one.doi, one.file, outline, tables, one.picture],
        )?;
    }
    for bytes in pictures {
        insert_picture(db, session, bytes)?;
    }
    Ok(())
}
