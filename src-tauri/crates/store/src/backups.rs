//! The copies of the history that are made before migrations.

use std::fs::{self, File};

use footnote_protocol::{Problem, Result, StoreProblem};
use rusqlite::Connection;

use crate::Home;
use crate::database::{CAREFULLY, problem};

/// A copy has its name only once it is whole.
pub fn make(home: &Home, history: &Connection, version: u32) -> Result<()> {
    let (folder, unwritable) = (home.backups(), |error| Problem::unwritable(&home.backups(), &error));
    let unfinished = folder.join("unfinished");
    fs::create_dir_all(&folder).and_then(|()| File::create(&unfinished)).map_err(unwritable)?;
    let copied = history.execute("VACUUM INTO ?", [unfinished.to_string_lossy()]);
    copied.inspect_err(|_| drop(fs::remove_file(&unfinished))).map_err(|error| problem(home, &error))?;
    let synced = File::options().write(true).open(&unfinished).and_then(|file| file.sync_all());
    synced.and_then(|()| fs::rename(&unfinished, folder.join(format!("history-v{version}.db")))).map_err(unwritable)
}

/// A deleted session must not live on in them. Other files in the folder are the user's.
pub fn delete_session(home: &Home, session: &str) -> Result<()> {
    let is_copy = |name: &str| {
        let version = name.strip_prefix("history-v").and_then(|rest| rest.strip_suffix(".db"));
        version.is_some_and(|version| version.parse::<u32>().is_ok())
    };
    let entries = fs::read_dir(home.backups()).into_iter().flatten().flatten();
    for path in entries.filter(|entry| is_copy(&entry.file_name().to_string_lossy())).map(|entry| entry.path()) {
        let deleted = Connection::open(&path).and_then(|copy| {
            copy.execute_batch(CAREFULLY)?;
            copy.execute("DELETE FROM sessions WHERE id = ?", [session])
        });
        deleted
            .map_err(|error| StoreProblem::Database { path: path.display().to_string(), detail: error.to_string() })?;
    }
    Ok(())
}
