//! What must hold after any fault.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::scene::{Scene, Shown};
use super::script;
use crate::support::*;

/// A history's record, in the columns that every format version has.
#[derive(Debug, Default, PartialEq)]
pub struct Rows(BTreeSet<String>);

impl Rows {
    pub fn of(database: &Path) -> Self {
        if !database.exists() {
            return Self::default();
        }
        let all = "SELECT json_array(id, created) FROM sessions
                   UNION ALL SELECT json_array(session, id, parent, at, entry) FROM items
                   UNION ALL SELECT json_array(session, id, identity) FROM sources
                   UNION ALL SELECT json_array(session, id, source, hash, text) FROM snapshots";
        let database = Connection::open(database).unwrap();
        let mut query = database.prepare(all).unwrap();
        Self(query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect())
    }
}

#[track_caller]
pub fn assert_sound(path: &Path) {
    let database = Connection::open(path).unwrap();
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok", "{path:?}");
    assert!(!database.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap(), "{path:?} has an orphan");
}

/// Returns the stored form of the latest turn, if it has one.
pub async fn nothing_is_lost(Scene { app, shown, .. }: &Scene, before: &Rows) -> Option<Value> {
    // The product is the first to open what the fault left.
    let listed = app.run(&["history", "list", "--json"]).await;
    assert_eq!((listed.code, &*listed.stderr), (0, ""), "{}", listed.stdout);
    assert!(!app.path("data/damaged").exists());
    assert_eq!(app.path("data/unfinished").read_dir().into_iter().flatten().count(), 0, "something is left over");
    let (engine, mut turns) = (app.engine(), Vec::new());
    for summary in engine.sessions.all().unwrap() {
        let session = app.json(&["history", "show", &summary.session]).await;
        turns.extend(session["turns"].as_array().unwrap_or_else(|| panic!("{session}")).clone());
        let tables = app.path(&format!("data/tables/{}/tables.db", summary.session));
        tables.exists().then(|| assert_sound(&tables));
        let uploads = app.path(&format!("data/workspaces/{}/uploads", summary.session));
        for copy in uploads.read_dir().into_iter().flatten().flatten() {
            let original = std::fs::read(app.path("").join(copy.file_name())).ok();
            assert!(original.is_none_or(|bytes| bytes == std::fs::read(copy.path()).unwrap()), "{copy:?} is cut");
        }
    }
    let mut stored = None;
    for one in shown {
        stored = turns.iter().find(|turn| turn["question"] == one.question.text);
        let Some(turn) = stored else {
            assert!(one.calls.is_empty() && one.ending["question"].is_null(), "a turn is gone: {}", one.ending);
            continue;
        };
        is_as_shown(one, turn);
        is_whole_if_done(one, turn);
        let found = engine.sessions.search(&script::mark(one.question.number)).await.unwrap();
        assert!(found.iter().any(|found| turn["session"] == found.session), "the search misses {turn}");
    }
    let history = app.path("data/history.db");
    assert_sound(&history);
    assert_eq!(before.0.difference(&Rows::of(&history).0).next(), None, "an earlier row is gone");
    for copy in app.path("data/backups").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()) {
        assert_sound(&copy);
        assert!(before.0.is_subset(&Rows::of(&copy).0), "{copy:?} lacks a row");
    }
    stored.cloned()
}

fn is_as_shown(Shown { calls, ending, .. }: &Shown, turn: &Value) {
    let ended = turn["calls"].as_array().unwrap().iter().map(|call| json!([call["tool"], call["ms"]]));
    let mut ended: Vec<Value> = ended.collect();
    // A call that was given up is shown with no time, and a resumed research may run it again.
    for call in calls.iter().filter(|(_, ms)| *ms > 0) {
        let position = ended.iter().position(|stored| *stored == json!(call));
        ended.remove(position.unwrap_or_else(|| panic!("the call {call:?} is gone: {turn}")));
    }
    assert_ne!(turn["status"], "running", "{turn}");
    if ending["question"].is_null() {
        return;
    }
    // A failure of the database cannot always be written into it.
    let is_unwritten = ending["error"]["code"] == "database" && turn["status"] == "interrupted";
    for (field, value) in ending.as_object().unwrap() {
        match field.as_str() {
            "status" | "error" | "research" if is_unwritten => {}
            // They are the whole session's, and grow.
            "sources" => {
                let ids = |sources: &Value| {
                    sources.as_array().unwrap().iter().map(|one| one["id"].clone()).collect::<Vec<_>>()
                };
                assert!(ids(&turn[field]).starts_with(&ids(value)), "a source is gone: {turn}");
            }
            _ => assert_eq!(&turn[field], value, "{field} is not as it was shown: {turn}"),
        }
    }
}

fn is_whole_if_done(Shown { question, .. }: &Shown, turn: &Value) {
    for path in turn["files"].as_array().unwrap().iter().map(|path| path.as_str().unwrap()) {
        let text = std::fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let text = String::from_utf8_lossy(&text);
        let number = text.lines().count() / 100;
        assert!(!path.ends_with("notes.txt") || number > 0 && text == script::notes(number), "{path} is cut");
    }
    if turn["status"] != "done" {
        return;
    }
    let answer = turn["answer"].as_str().unwrap();
    if question.is_deep {
        let is_whole = |line: &str| line.is_empty() || line.starts_with('#') || line.ends_with(['.', '?', ']', ':']);
        assert!(answer.lines().all(is_whole) && turn["research"]["report"].is_string(), "a cut report is done: {turn}");
    } else {
        // The check adds the citation that the model left out.
        let uncited = (1..100).fold(answer.to_owned(), |text, source| text.replace(&format!(" [{source}]"), ""));
        assert_eq!(uncited, script::answer(question.number), "a cut answer is done");
    }
}

/// Half a page must not be kept as the page.
pub fn no_page_is_cut(app: &App) {
    let history = Connection::open(app.path("data/history.db")).unwrap();
    let mut query = history.prepare("SELECT text FROM snapshots WHERE kind = 'page'").unwrap();
    for text in query.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
        assert!(TIDE_MILL.iter().any(|(.., whole)| text.trim().ends_with(whole.lines().last().unwrap())), "{text}");
    }
}

/// What Footnote starts has the test's folder in its command line or its environment.
pub async fn nothing_is_left_running(app: &App) {
    let folder = app.path("").display().to_string();
    let is_ours = |id: &u32| {
        let told = ["cmdline", "environ"].map(|part| std::fs::read(format!("/proc/{id}/{part}")).unwrap_or_default());
        String::from_utf8_lossy(&told.concat()).contains(&folder)
    };
    eventually("all that Footnote started is gone", || !processes_with("").iter().any(is_ours)).await;
}
