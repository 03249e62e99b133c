//! Whole copies of the history: how one is made, and how a deleted session is taken out of all of them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use footnote_protocol::{Problem, Result, StoreProblem};
use jiff::civil::Date;
use rusqlite::{Connection, ErrorCode};

use crate::Home;
use crate::database::{CAREFULLY, problem};
use crate::disk::{sync_file, sync_folder};

/// It is held while a copy is made or changed, so that no copy takes in a session that is being deleted.
pub const LOCK: &str = "_copies";
const UNFINISHED: &str = "unfinished";

pub fn make(home: &Home, history: &Connection, version: u32) -> Result<()> {
    copy(home, history, &home.backups().join(format!("history-v{version}.db")))
}

/// A copy has its name only once it is whole.
pub fn copy(home: &Home, history: &Connection, target: &Path) -> Result<()> {
    let folder = target.parent().unwrap_or(target);
    let (unfinished, unwritable) = (folder.join(UNFINISHED), |error| Problem::unwritable(folder, &error));
    fs::create_dir_all(folder).and_then(|()| File::create(&unfinished)).map_err(unwritable)?;
    let copied = history.execute("VACUUM INTO ?", [unfinished.to_string_lossy()]);
    copied.inspect_err(|_| drop(fs::remove_file(&unfinished))).map_err(|error| problem(home, &error))?;
    sync_file(&unfinished).and_then(|()| fs::rename(&unfinished, target)).map_err(unwritable)?;
    sync_folder(folder);
    Ok(())
}

/// Lists the copies of each day, newest first.
pub fn daily(home: &Home) -> Vec<(Date, PathBuf)> {
    let mut copies = named(&home.copies(), |name| name.parse::<Date>().ok());
    copies.sort_by(|one, other| other.cmp(one));
    copies
}

/// Other files in the folder are the user's.
fn named<T>(folder: &Path, read: impl Fn(&str) -> Option<T>) -> Vec<(T, PathBuf)> {
    let copy = |entry: fs::DirEntry| {
        Some((read(entry.file_name().to_str()?.strip_prefix("history-")?.strip_suffix(".db")?)?, entry.path()))
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(copy).collect()
}

/// A deleted session must not live on in them.
pub fn delete_session(home: &Home, session: &str) -> Result<()> {
    for folder in [home.backups(), home.copies()] {
        let _ = fs::remove_file(folder.join(UNFINISHED));
    }
    let before_upgrades = named(&home.backups(), |name| name.strip_prefix('v')?.parse::<u32>().ok());
    for path in before_upgrades.into_iter().map(|(_, path)| path).chain(daily(home).into_iter().map(|(_, path)| path)) {
        let deleted = Connection::open(&path).and_then(|copy| {
            copy.execute_batch(CAREFULLY)?;
            copy.execute("DELETE FROM sessions WHERE id = ?", [session])
        });
        match deleted {
            // A daily copy that is damaged would restore nothing, and may still hold the text.
            Err(error) if path.starts_with(home.copies()) && is_no_history(&error) => {
                fs::remove_file(&path).map_err(|error| Problem::unwritable(&path, &error))?;
            }
            Err(error) => {
                return Err(
                    StoreProblem::Database { path: path.display().to_string(), detail: error.to_string() }.into()
                );
            }
            Ok(_) => {}
        }
    }
    Ok(())
}

fn is_no_history(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt))
        || error.to_string().contains("no such table")
}
