//! Takes in a session from a file, whole or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use footnote_protocol::record::{Archive, ItemId};
use footnote_protocol::{Problem, Result, SourceId, StoreProblem};
use jiff::Timestamp;
use rusqlite::{Transaction, params};
use serde_json::json;

use crate::disk::{FILE_TIME_SLACK, file_time, sync_folder};
use crate::home::remove_folder;
use crate::names::{local_path, numbered};
use crate::pictures::insert_picture;
use crate::{History, SessionLock, Workspace, is_portable_path, is_session_id};

/// The piece of unfinished work in which an import's files wait.
pub(crate) const IMPORTING: &str = "import";
const FILES: &str = "files";
const TABLES: &str = "tables";

/// A session that was found sound. Its files, tables and pictures are in the [`Staging`].
pub struct Arrival {
    pub archive: Archive,
    /// No two are the same.
    pub identities: BTreeMap<SourceId, String>,
    /// This many of its first items and snapshots are here already, since it continues a session.
    pub known_items: usize,
    pub known_snapshots: usize,
}

/// Where a session's files wait until all of it is ready. Dropping it removes them.
pub struct Staging<'a> {
    history: &'a History,
    session: String,
    folder: PathBuf,
    /// When the session that is continued was last used. None for a new one.
    continues: Option<Timestamp>,
    files: Vec<String>,
    pictures: Vec<PathBuf>,
    _lock: SessionLock,
}

impl Staging<'_> {
    /// Returns the path that the file has got, which differs if this system cannot take `path`. `time` is its date.
    pub fn add_file(&mut self, path: &str, mut content: impl Read, time: Timestamp) -> io::Result<String> {
        if !is_portable_path(path) {
            return Err(ErrorKind::InvalidFilename.into());
        }
        // Windows and macOS take two names that differ only in case for one.
        for free in numbered(&self.with_free_folders(&local_path(path))) {
            let target = self.folder.join(FILES).join(&free);
            fs::create_dir_all(target.parent().unwrap_or(&target))?;
            if target.symlink_metadata().is_err() {
                let mut file = File::create_new(target)?;
                io::copy(&mut content, &mut file)?;
                // A later import tells from this date whether the user has changed the file.
                let _ = file.set_modified(file_time(time));
                file.sync_all()?;
                self.files.push(free.clone());
                return Ok(free);
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    /// Numbers each folder of `path` whose name a file has taken.
    fn with_free_folders(&self, path: &str) -> String {
        let (mut parts, mut free) = (path.split('/'), String::new());
        let name = parts.next_back().unwrap_or_default();
        for part in parts {
            let is_free = |folder: &String| !self.folder.join(FILES).join(folder).is_file();
            free = numbered(&format!("{free}{part}")).find(is_free).unwrap_or_default() + "/";
        }
        free + name
    }

    /// Whether the session that is here has a file at `path`.
    pub fn has_file(&self, path: &str) -> bool {
        Workspace::of(&self.history.home, &self.session).read(&local_path(path)).is_ok()
    }

    pub fn add_picture(&mut self, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(format!("picture-{}", self.pictures.len()));
        fs::write(&path, bytes).map_err(|error| Problem::unwritable(&path, &error))?;
        self.pictures.push(path);
        Ok(())
    }

    /// A session that is continued keeps its own tables, to which the file's are added.
    pub fn tables_folder(&self) -> PathBuf {
        if self.continues.is_some() { self.history.home.tables(&self.session) } else { self.folder.join(TABLES) }
    }

    /// The files are put in place first, so that no record is ever without them.
    pub fn finish(self, arrival: &Arrival) -> Result<()> {
        let stored = self.place().and_then(|()| {
            self.history.write_lasting(|db| {
                insert(db, arrival)?;
                self.pictures.iter().try_for_each(|path| {
                    let bytes =
                        fs::read(path).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
                    insert_picture(db, &self.session, &bytes).map(drop)
                })
            })
        });
        if stored.is_err() && self.continues.is_none() {
            let _ = self.history.remove_traces(&self.session, Duration::ZERO);
        }
        stored
    }

    /// Puts the files in place, and leaves the record as it is.
    pub fn place(&self) -> Result<()> {
        let (workspace, home) = (Workspace::of(&self.history.home, &self.session), &self.history.home);
        // A new session's folders may have outlived a damaged history, so what is in them is kept too.
        let since = self.continues.map_or(SystemTime::UNIX_EPOCH, |time| file_time(time) + FILE_TIME_SLACK);
        for path in &self.files {
            workspace.adopt(&self.folder.join(FILES).join(path), path, since)?;
        }
        let (staged, target) = (self.folder.join(TABLES), home.tables(&self.session));
        if staged.exists() {
            remove_folder(&target)?;
            let parent = target.parent().unwrap_or(Path::new(""));
            let moved = fs::create_dir_all(parent).and_then(|()| fs::rename(&staged, &target));
            moved.map_err(|error| Problem::unwritable(&target, &error))?;
            sync_folder(parent);
        }
        Ok(())
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        let _ = remove_folder(&self.folder);
    }
}

impl History {
    /// Fails as busy if a turn is running in the session.
    pub fn staging(&self, session: &str) -> Result<Staging<'_>> {
        if !is_session_id(session) {
            return Err(StoreProblem::NoSuchSession { session: session.into() }.into());
        }
        self.make_writable()?;
        let (_lock, folder) = (SessionLock::take(&self.home, session)?, self.piece(session, IMPORTING));
        let continues = self.has(session)?.then(|| self.summary(session)).transpose()?.map(|known| known.updated);
        remove_folder(&folder)?;
        fs::create_dir_all(&folder).map_err(|error| Problem::unwritable(&folder, &error))?;
        let (files, pictures) = Default::default();
        Ok(Staging { history: self, session: session.into(), folder, continues, files, pictures, _lock })
    }

    /// The items up to this one came from a file. It is 0 for a session that began here.
    pub fn last_imported_item(&self, session: &str) -> Result<ItemId> {
        let query = "SELECT coalesce(max(last_item), 0) FROM imports WHERE session = ?1";
        self.read(|db| db.query_row(query, [session], |row| row.get(0)))
    }
}

fn insert(
    db: &Transaction<'_>,
    Arrival { archive, identities, known_items, known_snapshots }: &Arrival,
) -> rusqlite::Result<()> {
    let Archive { session, title, items, pinned, snapshots, .. } = archive;
    let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| db.prepare_cached(sql)?.execute(values);
    // A time in the future would keep the session at the top of the list.
    let now = Timestamp::now();
    let [created, updated] =
        [items.first(), items.last()].map(|item| item.map_or(now, |item| item.at.min(now)).as_millisecond());
    run(
        "INSERT INTO sessions (id, title, created, updated, pinned) VALUES (?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET updated = max(updated, excluded.updated), discarded = 0",
        params![session, title, created, updated, pinned],
    )?;
    let (last_item, last_snapshot) =
        (items.last().map_or(0, |item| item.id), snapshots.last().map_or(0, |last| last.id));
    run("REPLACE INTO imports VALUES (?, ?, ?)", params![session, last_item, last_snapshot])?;
    for item in items.iter().skip(*known_items) {
        let values = params![session, item.id, item.parent, item.at.as_millisecond(), json!(item.entry).to_string()];
        run("INSERT INTO items VALUES (?, ?, ?, ?, ?)", values)?;
    }
    for (source, identity) in identities {
        // A session that is continued may have the source already, or have given its identity to another.
        for identity in [identity, &format!("imported source {source}")] {
            run("INSERT OR IGNORE INTO sources VALUES (?, ?, ?)", params![session, source, identity])?;
        }
    }
    for one in snapshots.iter().skip(*known_snapshots) {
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
        let work = one.work.as_ref().map(|work| json!(work).to_string());
        run(
            "INSERT INTO snapshot_details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![session, one.id, one.author, pages, one.doi, one.file, outline, tables, one.picture, work],
        )?;
    }
    Ok(())
}
