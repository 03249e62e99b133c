//! A damaged database is set aside as it is, and what can be read of it is carried over.

use std::path::PathBuf;
use std::time::Duration;

use footnote_protocol::Session;
use rusqlite::Connection;
use serde_json::json;

use super::verdict::assert_sound;
use super::{disk, script};
use crate::formats::sample;
use crate::support::*;

const PAGE: usize = 4096;
const SESSIONS: usize = 40;
/// Copies of the sample's session that has the most items.
const MULTIPLY: &str = "
    CREATE TEMP TABLE first AS SELECT session AS old FROM items GROUP BY 1 ORDER BY count(*) DESC LIMIT 1;
    CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 10 UNION SELECT i + 1 FROM n LIMIT 40)
        SELECT 'copy' || i AS new, old FROM n, first;
    INSERT INTO sessions (id, title, created, updated)
        SELECT new, (SELECT entry ->> 'text' FROM items WHERE session = old AND id = 1), created, updated
        FROM copies CROSS JOIN sessions ON id = old;
    INSERT INTO items SELECT new, id, parent, at, entry FROM copies CROSS JOIN items ON session = old;
    INSERT INTO sources SELECT new, id, identity FROM copies CROSS JOIN sources ON session = old;
    INSERT INTO snapshots SELECT new, id, source, kind, title, url, published, taken, hash, links, text
        FROM copies CROSS JOIN snapshots ON session = old";

/// A history of that format version with many sessions, and how they read while it is sound.
struct Sound {
    bytes: Vec<u8>,
    sessions: Vec<Session>,
    app: App,
}

impl Sound {
    fn of(version: u32) -> Self {
        let app = App::new();
        app.file("data/history.db", sample(version, "history.db"));
        Self::multiplied(app)
    }

    /// It needs no migration, whose copy would meet any damage at once.
    fn up_to_date() -> Self {
        let app = App::new();
        app.file("data/history.db", sample(5, "history.db"));
        app.engine().sessions.all().unwrap();
        Self::multiplied(app)
    }

    fn multiplied(app: App) -> Self {
        let reader = App::new();
        Connection::open(app.path("data/history.db")).unwrap().execute_batch(MULTIPLY).unwrap();
        let bytes = std::fs::read(app.path("data/history.db")).unwrap();
        reader.file("data/history.db", &bytes);
        Self { bytes, sessions: copies(&reader), app }
    }

    /// With rubbish in place of the middle one of a table's or an index's pages.
    fn with_bad_page_of(&self, name: &str) -> Vec<u8> {
        let database = Connection::open(self.app.path("data/history.db")).unwrap();
        let mut query = database.prepare("SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf'").unwrap();
        let pages: Vec<u32> = query.query_map([name], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
        spoiled(&self.bytes, (pages[pages.len() / 2] as usize - 1) * PAGE, PAGE)
    }

    /// Returns how many of the sessions were carried over.
    async fn rescue(&self, damaged: &[u8]) -> usize {
        let app = App::new();
        app.file("data/history.db", damaged);
        let mut ran = app.run(&["export", "--all", "-o", "all.json"]).await;
        // Damage that only a query meets is dealt with at the next start.
        if ran.stderr.contains("start it again") {
            ran = app.run(&["history", "list"]).await;
        }
        assert!(ran.stderr.contains(&*kept(&app, "history.db").to_string_lossy()), "{}", ran.stderr);
        self.carried_over(&app, damaged).await
    }

    async fn carried_over(&self, app: &App, damaged: &[u8]) -> usize {
        assert!(std::fs::read(kept(app, "history.db")).unwrap() == damaged, "the damaged file was changed");
        let asked = app.run(&["ask", "6*7"]).await;
        assert!(asked.code == 0 && !asked.stderr.contains("damaged"), "{}", asked.stderr);
        assert_sound(&app.path("data/history.db"));
        let carried = copies(app);
        assert!(carried.iter().all(|session| self.sessions.contains(session)), "a session came over in part");
        let word = self.sessions[0].title.split(' ').max_by_key(|word| word.len()).unwrap();
        assert!(carried.is_empty() || !app.engine().sessions.search(word).await.unwrap().is_empty());
        carried.len()
    }
}

fn copies(app: &App) -> Vec<Session> {
    let engine = app.engine();
    let ids = engine.sessions.all().unwrap().into_iter().map(|one| one.session).filter(|id| id.starts_with("copy"));
    ids.map(|id| engine.sessions.open(&id).unwrap()).collect()
}

fn spoiled(bytes: &[u8], start: usize, length: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    fastrand::Rng::with_seed(1).fill(&mut bytes[start..start + length]);
    bytes
}

/// The one thing that was set aside.
fn kept(app: &App, name: &str) -> PathBuf {
    let folders: Vec<_> = app.path("data/damaged").read_dir().expect("nothing was set aside").flatten().collect();
    assert_eq!(folders.len(), 1, "{folders:?}");
    folders[0].path().join(name)
}

#[tokio::test]
async fn a_rubbish_header_costs_no_session_of_any_version() {
    for sound in [Sound::of(1), Sound::of(4), Sound::of(5), Sound::up_to_date()] {
        assert_eq!(sound.rescue(&spoiled(&sound.bytes, 0, 100)).await, SESSIONS);
    }
}

#[tokio::test]
async fn a_file_that_is_all_rubbish_is_kept_and_a_new_one_begun() {
    let sound = Sound::up_to_date();
    for length in [20, sound.bytes.len()] {
        assert_eq!(sound.rescue(&spoiled(&sound.bytes[..length], 0, length)).await, 0);
    }
}

#[tokio::test]
async fn a_truncated_file_costs_only_the_sessions_that_were_cut() {
    for sound in [Sound::of(1), Sound::up_to_date()] {
        let carried = sound.rescue(&sound.bytes[..sound.bytes.len() - PAGE - 100]).await;
        assert!((SESSIONS / 2..SESSIONS).contains(&carried), "{carried}");
    }
}

#[tokio::test]
async fn a_bad_page_costs_only_the_sessions_that_it_held() {
    for sound in [Sound::of(1), Sound::up_to_date()] {
        let carried = sound.rescue(&sound.with_bad_page_of("items")).await;
        assert!((SESSIONS - 3..SESSIONS).contains(&carried), "{carried}");
    }
}

#[tokio::test]
async fn a_bad_page_of_an_index_or_of_the_list_of_sessions_costs_none() {
    let sound = Sound::up_to_date();
    for name in ["sqlite_autoindex_items_1", "sessions"] {
        assert_eq!(sound.rescue(&sound.with_bad_page_of(name)).await, SESSIONS, "{name}");
    }
}

#[tokio::test]
async fn a_history_that_is_open_elsewhere_is_not_moved() {
    let (sound, app) = (Sound::up_to_date(), App::new());
    let damaged = sound.with_bad_page_of("items");
    app.file("data/history.db", &damaged);
    let window = app.engine();
    for _ in 0..2 {
        assert_eq!(app.json(&["history", "search", "mill"]).await["error"]["code"], "database_damaged");
    }
    assert!(!app.path("data/damaged").exists());
    drop(window);
    assert!(app.run(&["history", "list"]).await.stderr.contains("The damaged file is kept in"));
    assert!(copies(&app).len() >= SESSIONS - 3);
}

#[tokio::test]
async fn a_suspicion_that_proves_wrong_moves_nothing() {
    let app = App::new();
    app.ask("6*7").await;
    app.file("data/history.suspect", "");
    assert_eq!(app.stored_turns().await[0]["question"], "6*7");
    assert!(!app.path("data/damaged").exists() && !app.path("data/history.suspect").exists());
}

#[tokio::test]
async fn a_rescue_that_was_killed_is_finished_and_told_of_at_the_next_start() {
    let sound = Sound::of(4);
    let damaged = spoiled(&sound.bytes, 0, 100);
    let mut in_time = 0;
    for delay in (0..40).step_by(4).cycle().take(200) {
        let app = App::new();
        app.file("data/history.db", &damaged);
        let mut child = app.spawn(&["history", "list"]);
        while !app.path("data/damaged").exists() && child.try_wait().unwrap().is_none() {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        tokio::time::sleep(Duration::from_millis(delay)).await;
        let _ = child.kill().await;
        if app.path("data/damaged/unfinished").exists() {
            assert!(app.run(&["history", "list"]).await.stderr.contains("The damaged file is kept in"));
            assert_eq!(sound.carried_over(&app, &damaged).await, SESSIONS);
            in_time += 1;
        }
        if in_time == 3 {
            return;
        }
    }
    panic!("too few kills came in time");
}

#[tokio::test]
#[ignore = "needs mount namespaces; scripts/test runs it"]
async fn a_rescue_waits_for_room_on_the_disk() {
    let (sound, app) = (Sound::up_to_date(), App::new());
    let damaged = spoiled(&sound.bytes, 0, 100);
    app.file("data/history.db", &damaged);
    // Too little for a new history, for the copy that is read, and for all of the sessions.
    for free in [0, 200, damaged.len() as u32 / 1024 + 300] {
        let ran = disk::list_history(&app, free).await;
        assert!(ran.code == 1 && ran.stderr.contains("disk has room"), "{free}: {}", ran.stderr);
    }
    assert!(app.run(&["history", "list"]).await.stderr.contains("The damaged file is kept in"));
    assert_eq!(sound.carried_over(&app, &damaged).await, SESSIONS);
}

async fn with_library() -> (App, Vec<u8>) {
    let app = App::new();
    app.file("papers/mill.txt", TIDE_MILL[0].2);
    assert_eq!(app.json(&["library", "add", "papers"]).await["documents"], 1);
    // Closing the last connection empties the log into the file.
    assert_sound(&app.path("data/library.db"));
    let bytes = std::fs::read(app.path("data/library.db")).unwrap();
    (app, bytes)
}

#[tokio::test]
async fn a_damaged_library_is_set_aside_and_its_folders_are_read_again() {
    let (app, bytes) = with_library().await;
    // The fourth page is that of the documents.
    let damaged = spoiled(&bytes, 3 * PAGE, PAGE);
    app.file("data/library.db", &damaged);
    assert_eq!(app.json(&["library", "list"]).await["error"]["code"], "database_set_aside");
    assert!(std::fs::read(kept(&app, "library.db")).unwrap() == damaged);
    let listed = app.json(&["library", "list"]).await;
    assert_eq!((&listed["documents"], &listed["files"][0]["id"]), (&json!(1), &json!(2)), "{listed}");
}

#[tokio::test]
async fn a_library_that_cannot_be_read_at_all_can_be_added_again() {
    let (app, bytes) = with_library().await;
    let damaged = spoiled(&bytes, 0, PAGE);
    app.file("data/library.db", &damaged);
    let window = app.engine();
    assert_eq!(window.library.search("mill").await.unwrap_err().code(), "database_set_aside");
    assert_eq!(window.library.view().await.unwrap().problem.unwrap().code(), "database_set_aside");
    assert!(std::fs::read(kept(&app, "library.db")).unwrap() == damaged);
    assert_eq!(app.json(&["library", "add", "papers"]).await["documents"], 1);
}

#[tokio::test]
async fn a_library_that_is_open_elsewhere_is_not_moved() {
    let (app, bytes) = with_library().await;
    app.file("data/library.db", spoiled(&bytes, 3 * PAGE, PAGE));
    let window = app.engine();
    // It looks only at whether there are folders, and so meets no damage.
    window.turns.tools().await.unwrap();
    assert_eq!(app.json(&["library", "list"]).await["error"]["code"], "database_damaged");
    assert!(!app.path("data/damaged").exists());
}

#[tokio::test]
async fn damaged_tables_cost_no_turn_and_are_set_aside_for_the_next_attachment() {
    let app = App::new();
    app.file("sales.csv", script::TABLE);
    let query = ["tool", "run_sql", r#"{"query": "SELECT sum(sacks) FROM sales"}"#];
    let first = app.json(&[&query[..], &["--attach", "sales.csv"]].concat()).await;
    let session = first["session"].as_str().unwrap();
    let (file, query) = (format!("data/tables/{session}/tables.db"), [&query[..], &["--session", session]].concat());
    let damaged = spoiled(&std::fs::read(app.path(&file)).unwrap(), 0, 100);
    app.file(&file, &damaged);
    assert!(app.run(&query).await.stderr.contains("tables.db"));
    assert_eq!(app.follow_up(&first, "6*7").await["status"], "done");

    let attaching = [&query[..], &["--attach", "sales.csv"]].concat();
    let told = app.run(&attaching).await.stderr;
    assert!(told.contains(&*kept(&app, "tables.db").to_string_lossy()), "{told}");
    assert!(std::fs::read(kept(&app, "tables.db")).unwrap() == damaged);
    assert_eq!(app.json(&attaching).await["table"]["rows"], json!([[4721]]));
}
