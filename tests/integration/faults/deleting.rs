//! A deletion leaves its session whole, or leaves nothing of it.

use std::time::Duration;

use rusqlite::Connection;
use tokio::time::sleep;

use super::scene::Scene;
use crate::support::*;

const WORD: &str = "quernstone";

async fn session_with_a_file(app: &App) -> String {
    app.file("private.csv", format!("part,price\n{WORD},12\nsluice,9\n"));
    let turn = app.json(&["ask", "Which part?", "--attach", "private.csv", "--model", "none", "--offline"]).await;
    turn["session"].as_str().unwrap().into()
}

pub async fn kill(scene: &mut Scene) {
    let (app, session) = (&scene.app, session_with_a_file(&scene.app).await);
    let before = whole_record(app).await;
    let mut child = app.spawn(&["history", "delete", &session]);
    while !app.path(&format!("data/unfinished/{session}.deleting")).exists() && child.try_wait().unwrap().is_none() {
        tokio::task::yield_now().await;
    }
    sleep(Duration::from_millis(30).mul_f64(scene.rng.f64().powi(2))).await;
    let _ = child.kill().await;
    if whole_record(app).await == before {
        app.run(&["history", "delete", &session]).await;
    }
    assert!(!app.has_stored(WORD), "the session is neither whole nor gone");
}

#[tokio::test]
async fn one_that_fails_on_a_locked_history_removes_nothing() {
    let app = App::new();
    let session = session_with_a_file(&app).await;
    let (before, other) = (whole_record(&app).await, Connection::open(app.path("data/history.db")).unwrap());
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(app.json(&["history", "delete", &session]).await["error"]["code"], "database");
    drop(other);
    assert_eq!(whole_record(&app).await, before);
}

#[tokio::test]
async fn text_that_a_reader_held_on_to_is_wiped_once_it_lets_go() {
    let app = App::new();
    let session = session_with_a_file(&app).await;
    let reader = Connection::open(app.path("data/history.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM items").unwrap();
    assert_eq!(app.json(&["history", "delete", &session]).await["ok"], true);
    // Reading the file in this process would release the reader's locks.
    let is_stored = async || app.shell(&format!("grep -rq {WORD} data")).await.code == 0;
    assert!(is_stored().await, "the control: the reader keeps it there");
    reader.execute_batch("COMMIT").unwrap();
    app.json(&["history", "list"]).await;
    assert!(!is_stored().await);
}

#[tokio::test]
async fn the_daily_copy_restores_what_is_lost_and_not_what_was_deleted() {
    let app = App::new();
    let (deleted, kept) = (session_with_a_file(&app).await, app.ask("6*7").await["session"].take());
    Connection::open(app.path("data/history.db")).unwrap().execute("UPDATE sessions SET created = 1", []).unwrap();
    app.ask("1+1").await;
    app.run(&["history", "delete", &deleted]).await;
    assert!(!app.has_stored(WORD));
    let before = whole_record(&app).await;
    app.file("data/history.db", "");
    let restored = app.json(&["history", "restore"]).await["sessions"].take();
    assert!(restored.as_array().unwrap().contains(&kept), "{restored}");
    assert_eq!(whole_record(&app).await, before);
}
