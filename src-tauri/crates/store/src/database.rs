//! Opens `history.db` without ever losing it: a copy is kept before a migration, a newer file is refused untouched,
//! and a damaged one is set aside.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use footnote_protocol::{Problem, Result};
use rusqlite::{Connection, ErrorCode};
use rusqlite_migration::{M, Migrations};

use crate::{Home, lock};

const MIGRATIONS: &[M<'_>] = &[
    M::up(include_str!("../migrations/001_history.sql")),
    M::up(include_str!("../migrations/002_pages_and_pictures.sql")),
    M::up(include_str!("../migrations/003_documents.sql")),
    M::up(include_str!("../migrations/004_imports.sql")),
    M::up(include_str!("../migrations/005_search_and_activity.sql")),
];
/// The tables that hold a session's record, each after those that it refers to. The rest are derived from them.
const RECORD: [&str; 7] = ["items", "sources", "snapshots", "snapshot_details", "pictures", "imports", "unsent"];
const CAREFULLY: &str = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON";

pub struct Opened {
    pub connection: Connection,
    /// Shared by all who have the database open, so that it is not moved from under them.
    pub presence: File,
    /// Where a damaged database was just put.
    pub set_aside: Option<PathBuf>,
}

pub fn open(home: &Home) -> Result<Opened> {
    // Two processes that start together must not both migrate.
    home.exclusively("_history", || {
        let presence = lock::open(&home.lock("_history-open"))?;
        let is_alone = presence.try_lock().is_ok();
        let (connection, set_aside) = match connect(home, is_alone) {
            Err(Problem::DatabaseDamaged { .. }) if is_alone => {
                let (damaged, mut fresh) = (set_aside(home)?, connect(home, is_alone)?);
                // The file itself is safe by now, however little of it can be read.
                let _ = rescue(&mut fresh, &damaged);
                (fresh, Some(damaged))
            }
            connected => (connected?, None),
        };
        let shared = if is_alone { presence.unlock() } else { Ok(()) }.and_then(|()| presence.lock_shared());
        shared.map_err(|error| Problem::unwritable(home.path(), &error))?;
        Ok(Opened { connection, presence, set_aside })
    })
}

fn connect(home: &Home, is_alone: bool) -> Result<Connection> {
    let failed = |error| problem(home, &error);
    let mut connection = Connection::open(home.history()).map_err(failed)?;
    connection.busy_timeout(Duration::from_secs(5)).map_err(failed)?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map_err(failed)?;
    if version as usize > MIGRATIONS.len() {
        return Err(Problem::DatabaseNewer { path: home.history().display().to_string() });
    }
    // Checking reads the whole file, so it is done only once a query has met damage.
    if is_alone && suspicion(home).exists() {
        let verdict: String =
            connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(failed)?;
        if verdict != "ok" {
            return Err(Problem::DatabaseDamaged { path: home.history().display().to_string(), detail: verdict });
        }
        let _ = fs::remove_file(suspicion(home));
    }
    connection
        .execute_batch(&format!("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {CAREFULLY}"))
        .map_err(failed)?;
    if (1..MIGRATIONS.len()).contains(&(version as usize)) {
        back_up(home, &connection, version)?;
    }
    match Migrations::from_slice(MIGRATIONS).to_latest(&mut connection) {
        Ok(()) => Ok(connection),
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(failed(err)),
        Err(error) => Err(Problem::Database { path: home.history().display().to_string(), detail: error.to_string() }),
    }
}

/// Damage is also noted for the next start, which can deal with it.
pub fn problem(home: &Home, error: &rusqlite::Error) -> Problem {
    let (path, detail) = (home.history().display().to_string(), error.to_string());
    if matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) {
        let _ = File::create(suspicion(home));
        Problem::DatabaseDamaged { path, detail }
    } else {
        Problem::Database { path, detail }
    }
}

fn suspicion(home: &Home) -> PathBuf {
    home.path().join("history.suspect")
}

fn back_up(home: &Home, connection: &Connection, version: u32) -> Result<()> {
    let (folder, unwritable) = (home.backups(), |error| Problem::unwritable(&home.backups(), &error));
    let unfinished = folder.join("unfinished");
    fs::create_dir_all(&folder).and_then(|()| File::create(&unfinished)).map_err(unwritable)?;
    let copied = connection.execute("VACUUM INTO ?", [unfinished.to_string_lossy()]);
    copied.inspect_err(|_| drop(fs::remove_file(&unfinished))).map_err(|error| problem(home, &error))?;
    let synced = File::options().write(true).open(&unfinished).and_then(|file| file.sync_all());
    synced.and_then(|()| fs::rename(&unfinished, folder.join(format!("history-v{version}.db")))).map_err(unwritable)
}

/// A deleted session must not live on in the copies that were made before migrations.
pub fn delete_from_backups(home: &Home, session: &str) -> Result<()> {
    let files = fs::read_dir(home.backups()).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|path| path.extension().is_some_and(|ending| ending == "db")).try_for_each(|path| {
        let delete = || {
            let backup = Connection::open(&path)?;
            backup
                .execute_batch(CAREFULLY)
                .and_then(|()| backup.execute("DELETE FROM sessions WHERE id = ?", [session]))
        };
        delete()
            .map(drop)
            .map_err(|error| Problem::Database { path: path.display().to_string(), detail: error.to_string() })
    })
}

fn set_aside(home: &Home) -> Result<PathBuf> {
    let shift = || {
        fs::create_dir_all(home.damaged())?;
        let day = jiff::Timestamp::now().strftime("%F-").to_string();
        let folder = tempfile::Builder::new().prefix(&day).tempdir_in(home.damaged())?.keep();
        // The log goes first: left behind, it would be taken for the new database's.
        for name in ["history.db-wal", "history.db-shm", "history.db", "history.suspect"] {
            if home.path().join(name).exists() {
                fs::rename(home.path().join(name), folder.join(name))?;
            }
        }
        Ok(folder.join("history.db"))
    };
    shift().map_err(|error| Problem::unwritable(&home.damaged(), &error))
}

/// Copies each session that can still be read whole.
fn rescue(fresh: &mut Connection, damaged: &Path) -> rusqlite::Result<()> {
    fresh.execute("ATTACH ? AS damaged", [damaged.to_string_lossy()])?;
    let mut sessions: Vec<String> = Vec::new();
    // From both ends, since a bad page stops a scan.
    for order in ["ASC", "DESC"] {
        if let Ok(mut query) =
            fresh.prepare(&format!("SELECT id FROM damaged.sessions NOT INDEXED ORDER BY rowid {order}"))
        {
            sessions.extend(query.query_map([], |row| row.get(0)).into_iter().flatten().map_while(|id| id.ok()));
        }
    }
    sessions.sort();
    sessions.dedup();
    for session in sessions {
        let _ = copy_session(fresh, &session);
    }
    fresh.execute_batch("DETACH damaged")
}

fn copy_session(fresh: &mut Connection, session: &str) -> rusqlite::Result<()> {
    let copying = fresh.transaction()?;
    copying.execute("INSERT INTO main.sessions SELECT * FROM damaged.sessions WHERE id = ?", [session])?;
    for table in RECORD {
        copying
            .execute(&format!("INSERT INTO main.{table} SELECT * FROM damaged.{table} WHERE session = ?"), [session])?;
    }
    copying.commit()
}
