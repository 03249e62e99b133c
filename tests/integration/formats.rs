//! `tests/formats` is what releases stored. Add a folder for a new version, and never change an old one.

use footnote_protocol::TurnStatus;
use footnote_protocol::record::Archive;
use footnote_protocol::window::TextPart;
use rusqlite::Connection;
use serde_json::json;

use crate::support::*;

pub const OLDER_VERSIONS: [u32; 7] = [1, 2, 3, 4, 5, 6, 7];
const VERSION: u32 = 8;

pub fn sample(version: impl std::fmt::Display, name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../../tests/formats/{version}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Its format version, and how many items and snapshots it has.
fn measure(app: &App) -> (u32, u32, u32) {
    let query =
        "SELECT user_version, (SELECT count(*) FROM items), (SELECT count(*) FROM snapshots) FROM pragma_user_version";
    Connection::open(app.path("data/history.db")).unwrap().query_row(query, [], |row| row.try_into()).unwrap()
}

#[tokio::test]
async fn every_version_has_a_sample_that_opens_whole_and_is_searchable() {
    for version in OLDER_VERSIONS.into_iter().chain([VERSION]) {
        let app = App::new();
        app.file("data/history.db", sample(version, "history.db"));
        let (stated, items, snapshots) = measure(&app);
        assert_eq!(stated, version);
        let (engine, mut exported) = (app.engine(), (VERSION, 0, 0));
        for session in engine.sessions.all().unwrap().into_iter().map(|summary| summary.session) {
            let archive = app.run(&["export", &session, "--format", "json"]).await.stdout;
            let archive: Archive = serde_json::from_str(&archive).unwrap();
            exported = (VERSION, exported.1 + archive.items.len() as u32, exported.2 + archive.snapshots.len() as u32);
            let turns = engine.sessions.open(&session).unwrap().turns;
            assert!(turns.iter().all(|turn| matches!(turn.status, TurnStatus::Done | TurnStatus::Failed)));
            let questions = turns.iter().map(|turn| &turn.question);
            for text in questions.chain(archive.snapshots.iter().map(|snapshot| &snapshot.text)) {
                let word = text.split(|c: char| !c.is_alphanumeric()).max_by_key(|word| word.len()).unwrap();
                let found = engine.sessions.search(word).await.unwrap();
                assert!(found.iter().any(|found| found.session == session), "version {version}: {word}");
            }
        }
        assert_eq!([exported, measure(&app)], [(VERSION, items, snapshots); 2], "a new version needs a sample");
    }
}

#[tokio::test]
async fn version_1_of_every_format_still_opens() {
    let stored = |name| sample(1, name);
    let app = App::new();
    app.file("data/history.db", stored("history.db"));
    app.file("data/settings.toml", stored("settings.toml"));
    let archive: Archive = serde_json::from_slice(&stored("export.json")).unwrap();
    let exported = app.run(&["export", &archive.session, "--format", "json"]).await.stdout;
    assert_eq!(archive, serde_json::from_str(&exported).unwrap());

    let turns = app.stored_turns().await;
    assert_eq!(turns[0]["answer"], "The light can be seen for 23 nautical miles [1]. That is 42.6 km [2].");
    assert_eq!(
        (&turns[0]["sentences"][1]["verdict"], &turns[1]["error"]["code"]),
        (&json!("supported"), &json!("model_no_credit"))
    );
    assert_eq!(app.json(&["ask", "6*7", "--model", "none", "--session", &archive.session]).await["status"], "done");
}

#[tokio::test]
async fn version_2_of_the_database_and_its_tables_still_open() {
    let stored = |name| sample(2, name);
    let (app, archive) = (App::new(), serde_json::from_slice::<Archive>(&stored("export.json")).unwrap());
    app.file("data/history.db", stored("history.db"));
    app.file(&format!("data/tables/{}/tables.db", archive.session), stored("tables.db"));
    let exported = app.run(&["export", &archive.session, "--format", "json"]).await.stdout;
    let exported: Archive = serde_json::from_str(&exported).unwrap();
    assert_eq!((&archive.items, &archive.snapshots), (&exported.items, &exported.snapshots));
    assert_eq!(archive.snapshots[0].pages.0.len(), 2);
    let query = ["tool", "run_sql", r#"{"query": "SELECT max(metres) FROM tides"}"#, "--session", &archive.session];
    assert_eq!(app.json(&query).await["table"]["rows"], json!([[4.2]]));
}

#[tokio::test]
async fn tables_with_no_format_version_are_read_again_from_their_attachments() {
    let app = App::new();
    app.file("budget.csv", sample("tables-0", "budget.csv"));
    let attached = app.json(&["tool", "run_sql", r#"{"query": "SELECT 1"}"#, "--attach", "budget.csv"]).await;
    let session = attached["session"].as_str().unwrap();
    app.file(&format!("data/tables/{session}/tables.db"), sample("tables-0", "tables.db"));
    let query = json!({ "query": "SELECT sum(amount), group_concat(version, ' ') FROM budget" }).to_string();
    let found = app.json(&["tool", "run_sql", &query, "--session", session]).await;
    assert_eq!(found["table"]["rows"], json!([[4400, "1.1 1.2 1.10 2.0"]]), "{found}");
}

#[tokio::test]
async fn version_4_of_the_database_its_backup_and_version_1_of_the_library_still_open() {
    let stored = |name| sample(4, name);
    let (app, restored) = (App::new(), App::new());
    ["history.db", "library.db"].into_iter().for_each(|name| app.file(&format!("data/{name}"), stored(name)));
    restored.file("backup.json", stored("backup.json"));
    restored.json(&["import", "backup.json"]).await;
    for engine in [app.engine(), restored.engine()] {
        let turn = |position: usize| {
            engine.sessions.open(&engine.sessions.all().unwrap()[position].session).unwrap().turns.remove(0)
        };
        assert_eq!(
            turn(0).sentences[0].differences[0].source.as_deref().map(|said| said.starts_with("23")),
            Some(true)
        );
        assert!(turn(1).answer.contains("23 nautical miles") && turn(1).research.unwrap().report.is_some());
    }
    let (view, hits) =
        (app.engine().library.view().await.unwrap(), app.engine().library.search("flashes").await.unwrap());
    assert_eq!((view.documents, view.unread, hits[0].place.is_some()), (1, 1, true));
}

#[tokio::test]
async fn version_5_keeps_its_pin_title_versions_unsent_question_and_preferences() {
    let (app, restored) = (App::new(), App::new());
    ["history.db", "settings.toml"].into_iter().for_each(|name| app.file(&format!("data/{name}"), sample(5, name)));
    restored.file("export.json", sample(5, "export.json"));
    restored.json(&["import", "export.json"]).await;
    let archive: Archive = serde_json::from_slice(&sample(5, "export.json")).unwrap();
    for app in [&app, &restored] {
        let (engine, exported) = (app.engine(), app.run(&["export", &archive.session, "--format", "json"]).await);
        // Importing adds this flag to each verdict, and changes nothing else.
        let record = exported.json().to_string().replace(",\"imported\"]", "]").replace("[\"imported\"]", "[]");
        assert_eq!(archive, serde_json::from_str(&record).unwrap());
        let (summary, turns) =
            (engine.sessions.all().unwrap().remove(0), engine.sessions.open(&archive.session).unwrap().turns);
        assert_eq!((&*summary.title, summary.pinned), ("Mill notes 水磨", true));
        assert_eq!(
            (&*turns[1].answer, turns[1].versions.len(), turns[1].versions[0]),
            ("It closed in 1957 [1].", 2, turns[1].id)
        );
        assert_eq!(engine.sessions.search("reopen").await.unwrap().len(), 1);
    }
    assert_eq!(app.engine().sessions.unsent().unwrap()[0].text, "And who ran the ferry");
    assert_eq!(app.run(&["history", "search", "absent"]).await.stdout, "没有同时包含这些词的会话。\n");
    let model = Model::start([say("Aye.")]).await;
    app.with_model_at(&model.url).json(&["ask", "Ready?", "--offline"]).await;
    assert!(model.heard("system")[0].ends_with("Use metric units."));
}

/// The library's format version, and its passages with their vectors.
fn library_contents(app: &App) -> (u32, Vec<(u32, String, Vec<u8>)>) {
    let library = Connection::open(app.path("data/library.db")).unwrap();
    let mut query = library.prepare("SELECT id, text, vector FROM passages JOIN vectors ON passage = id").unwrap();
    let passages = query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    (library.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap(), passages)
}

#[tokio::test]
async fn indexes_from_before_and_after_the_scripts_were_joined_find_both() {
    for (version, prefix, library_version) in [(5, "chinese-", 1), (6, "", 2)] {
        let app = App::new();
        for name in ["history.db", "library.db"] {
            app.file(&format!("data/{name}"), sample(version, &format!("{prefix}{name}")));
        }
        let (stated, passages) = library_contents(&app);
        assert_eq!((stated, passages.len()), (library_version, 3));

        let engine = app.engine();
        for (queries, written) in [
            (["图书馆", "圖書館"], "圖書館"),
            (["长江大桥", "長江大橋"], "长江大桥"),
            (["馆", "館"], "館"),
            (["US", "U.S."], "U.S"),
        ] {
            for query in queries {
                let hits = engine.library.search(query).await.unwrap();
                assert_eq!(hits.len(), 1, "version {version}: {query}");
                assert!(highlights(&hits[0].parts).contains(&written), "version {version}: {query}");
                let found = engine.sessions.search(query).await.unwrap();
                let mut matches = found.iter().flat_map(|session| &session.matches);
                assert!(matches.any(|found| highlights(&found.parts).contains(&written)), "version {version}: {query}");
            }
        }
        assert_eq!(library_contents(&app), (4, passages), "a new version needs a sample");
    }
}

#[tokio::test]
async fn version_7_keeps_its_picture_and_where_its_cells_are() {
    let app = App::new();
    ["history.db", "library.db"].into_iter().for_each(|name| app.file(&format!("data/{name}"), sample(7, name)));
    let engine = app.engine();
    let session = engine.sessions.all().unwrap().remove(0).session;
    let archive = app.run(&["export", &session, "--format", "json"]).await.stdout;
    let Archive { snapshots, pictures, .. } = serde_json::from_str(&archive).unwrap();
    assert_eq!(snapshots[0].picture.as_ref(), Some(&pictures[0].hash));
    assert_eq!(snapshots[1].tables[0].cells(&snapshots[1].text)[2], ["Carew", "35"]);
    assert_eq!(engine.library.stored(1).await.unwrap().tables, snapshots[1].tables);
}

#[tokio::test]
async fn version_8_keeps_its_project_its_record_and_its_grid() {
    let app = App::new();
    ["history.db", "library.db"].into_iter().for_each(|name| app.file(&format!("data/{name}"), sample(8, name)));
    let projects = app.json(&["project", "list"]).await["projects"].clone();
    assert_eq!((&projects[0]["name"], &projects[0]["files"][0]["work"]["volume"]), (&"Mills".into(), &"12".into()));
    let grid = app.engine().sessions.grid(projects[0]["sessions"][0].as_str().unwrap()).await.unwrap();
    assert_eq!(grid.rows[0].cells[0].as_ref().unwrap().value.as_deref(), Some("The mill closed in 1957."));
}

fn highlights(parts: &[TextPart]) -> Vec<&str> {
    parts.iter().filter(|part| part.highlighted).map(|part| part.text.as_str()).collect()
}
