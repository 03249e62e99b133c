//! Upgrades, and going back after one.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;

use super::disk;
use super::verdict::{Rows, assert_sound};
use crate::formats::{OLDER_VERSIONS, sample};
use crate::support::*;

fn upgraded_from(version: u32) -> (App, Rows) {
    let app = App::new();
    app.file("data/history.db", sample(version, "history.db"));
    let rows = Rows::of(&app.path("data/history.db"));
    (app, rows)
}

fn version_of(database: &Path) -> u32 {
    Connection::open(database).unwrap().pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[tokio::test]
async fn a_copy_of_the_old_version_is_made_before_a_migration_and_only_then() {
    for version in OLDER_VERSIONS {
        let (app, rows) = upgraded_from(version);
        assert_eq!(app.ask("6*7").await["status"], "done");
        assert_eq!(app.ask("7*8").await["status"], "done");
        let copy = app.path(&format!("data/backups/history-v{version}.db"));
        assert_eq!((version_of(&copy), Rows::of(&copy)), (version, rows));
        assert_eq!(app.path("data/backups").read_dir().unwrap().count(), 1);
    }
    let new = App::new();
    new.ask("6*7").await;
    assert!(!new.path("data/backups").exists());
}

#[tokio::test]
async fn a_kill_in_a_migration_loses_nothing() {
    let ((app, _), many) =
        (upgraded_from(4), "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 20000)");
    let (history, copy) = (app.path("data/history.db"), app.path("data/backups/history-v4.db"));
    let grow = format!("{many} INSERT INTO sessions SELECT 's' || i, 'Filler', i, i FROM n");
    Connection::open(&history).unwrap().execute_batch(&grow).unwrap();
    let (rows, old) = (Rows::of(&history), std::fs::read(&history).unwrap());
    // While the copy is made, and between that and the migration's end. A kill that comes too late is tried again.
    for sign in [app.path("data/backups/unfinished"), copy.clone()] {
        let mut attempts = 0..100;
        loop {
            attempts.next().expect("no kill came in time");
            let _ = std::fs::remove_dir_all(app.path("data/backups"));
            app.file("data/history.db", &old);
            let mut child = app.spawn(&["history", "show", "s1"]);
            while !sign.exists() && child.try_wait().unwrap().is_none() {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
            let _ = child.kill().await;
            let was_in_time = version_of(&history) == 4 && sign.exists();
            assert_eq!(app.json(&["history", "show", "s1"]).await["title"], "Filler");
            assert!(Rows::of(&history) == rows && Rows::of(&copy) == rows);
            assert_sound(&history);
            if was_in_time {
                break;
            }
        }
    }
}

#[tokio::test]
async fn a_migration_that_cannot_make_its_copy_changes_nothing() {
    let (app, rows) = upgraded_from(2);
    app.file("data/backups", "A file where the folder would be");
    assert!(app.json(&["history", "list"]).await[0]["session"].is_string(), "it can still be read");
    assert_eq!(app.ask("6*7").await["error"]["code"], "file_unwritable");
    assert!(std::fs::read(app.path("data/history.db")).unwrap() == sample(2, "history.db"));
    std::fs::remove_file(app.path("data/backups")).unwrap();
    assert_eq!(app.run(&["history", "list"]).await.code, 0);
    assert_eq!(Rows::of(&app.path("data/history.db")), rows);
}

#[tokio::test]
#[ignore = "needs mount namespaces; scripts/test runs it"]
async fn a_migration_with_no_room_for_its_copy_changes_nothing() {
    let (app, _) = upgraded_from(4);
    let ran = disk::list_history(&app, 48).await;
    assert!(ran.code == 0 && !ran.stdout.is_empty(), "it can still be read: {}", ran.stderr);
    assert!(std::fs::read(app.path("data/history.db")).unwrap() == sample(4, "history.db"));
    assert_eq!(app.path("data/backups").read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_deleted_session_is_gone_from_the_copies_but_not_from_the_user_s_own() {
    for version in OLDER_VERSIONS {
        let (app, _) = upgraded_from(version);
        let sessions = app.json(&["history", "list"]).await;
        let (sessions, copy) = (sessions.as_array().unwrap(), format!("data/backups/history-v{version}.db"));
        let (doomed, title) = (sessions[0]["session"].as_str().unwrap(), sessions[0]["title"].as_str().unwrap());
        assert!(app.has_stored(title));
        assert_eq!(app.run(&["history", "delete", doomed]).await.code, 0);
        assert!(!app.has_stored(title) && !app.has_stored(doomed), "version {version}");
        assert_sound(&app.path(&copy));
        let count = "SELECT count(*) FROM sessions";
        let left: u32 = Connection::open(app.path(&copy)).unwrap().query_row(count, [], |row| row.get(0)).unwrap();
        assert_eq!(left as usize, sessions.len() - 1);
    }
    let (app, _) = upgraded_from(1);
    app.file("data/backups/mine.db", sample(1, "history.db"));
    let session = app.stored_turns().await[0]["session"].take();
    assert_eq!(app.run(&["history", "delete", session.as_str().unwrap()]).await.code, 0);
    assert!(std::fs::read(app.path("data/backups/mine.db")).unwrap() == sample(1, "history.db"));
}

#[tokio::test]
async fn a_copy_that_cannot_forget_a_session_is_named_and_the_session_stays_whole() {
    let app = App::new();
    app.file("notes.txt", TIDE_MILL[0].2);
    let turn = app.json(&["ask", "When did it close?", "--attach", "notes.txt", "--offline"]).await;
    let session = turn["session"].as_str().unwrap();
    app.file("data/backups/history-v4.db", "rubbish ".repeat(1000));
    assert!(app.run(&["history", "delete", session]).await.stderr.contains("history-v4.db"));
    assert!(app.path(&format!("data/workspaces/{session}/uploads/notes.txt")).exists());
}

#[tokio::test]
async fn a_newer_history_or_library_is_refused_untouched_even_if_it_was_not_closed() {
    for name in ["history", "library"] {
        for was_closed in [true, false] {
            let (app, file) = (App::new(), format!("data/{name}.db"));
            app.file(&file, sample(4, &format!("{name}.db")));
            let newer = Connection::open(app.path(&file)).unwrap();
            newer.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !was_closed).unwrap();
            newer.execute_batch("CREATE TABLE later (thing); PRAGMA user_version = 99").unwrap();
            drop(newer);
            let bytes =
                || ["", "-wal"].map(|ending| std::fs::read(app.path(&format!("{file}{ending}"))).unwrap_or_default());
            let before = bytes();
            assert_eq!(app.json(&[name, "list"]).await["error"]["code"], "database_newer");
            assert!(bytes() == before && !app.path("data/damaged").exists(), "{name}, closed: {was_closed}");
        }
    }
}
