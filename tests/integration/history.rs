//! What is kept, and how it comes out again.

use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_running_session_is_busy_and_a_killed_one_is_interrupted_and_goes_on() {
    let site = Site::start().await;
    let model =
        Model::start([call("fetch_url", json!({ "url": site.put("/slow", Page::NeverAnswers) })), say("Going on.")])
            .await;
    let app = App::with_model(&model);
    let mut child = app.spawn(&["ask", "Read it"]);
    eventually("the page is asked for", || !site.visits("/slow").is_empty()).await;
    let turn = app.stored_turns().await[0].take();
    assert_eq!(turn["status"], "running");
    assert_eq!(app.follow_up(&turn, "Hurry").await["error"]["code"], "session_busy");

    child.kill().await.unwrap();
    assert_eq!(app.stored_turns().await[0]["status"], "interrupted");
    assert_eq!(app.follow_up(&turn, "Go on").await["answer"], "Going on.");
}

#[tokio::test]
async fn commands_that_start_together_all_get_their_session() {
    let app = App::new();
    let sums: Vec<String> = (1..=6).map(|n| format!("{n}*7")).collect();
    let turns = futures_util::future::join_all(sums.iter().map(|sum| app.ask(sum))).await;
    assert!(turns.iter().all(|turn| turn["status"] == "done"), "{turns:?}");
    assert_eq!(app.json(&["history", "list"]).await.as_array().unwrap().len(), 6);
}

#[tokio::test]
async fn exports_keep_chinese_formulas_and_references_and_overwrite_nothing() {
    let site = Site::start().await;
    let url = site.put("/qingxi", Page::article("青溪水磨", "青溪水磨始建于1821年。"));
    let model = Model::start([
        call("fetch_url", json!({ "url": url })),
        say("青溪水磨始建于**1821年**【1】。"),
        say("Energy is \\(E = mgh\\) <img src=x> [9].\n\n[1]: https://other.example"),
    ])
    .await;
    let app = App::with_model(&model);
    let turn = app.follow_up(&app.ask("水磨是哪年建的？").await, "And its energy?").await;
    let session = turn["session"].as_str().unwrap();

    assert_eq!(app.run(&["export", session, "--format", "md", "-o", "out.md"]).await.code, 0);
    let markdown = app.read("out.md");
    assert!(
        markdown.starts_with(
            "# 水磨是哪年建的？\n\n青溪水磨始建于**1821年**[^1]。\n\n*1 句中有 1 句在来源中找到*\n\n# And"
        ),
        "{markdown}"
    );
    assert!(
        markdown.contains("Energy is $E = mgh$ \\<img src=x> *(9: 没有这个来源)*.")
            && !markdown.contains("other.example")
    );
    assert!(markdown.contains(&format!("[^1]: 青溪水磨, <{url}> (")));

    let as_json = ["export", session, "--format", "json", "-o", "out.md"];
    assert_eq!((&app.json(&as_json).await["error"]["code"], app.read("out.md")), (&json!("file_exists"), markdown));
    app.run(&[&as_json[..], &["--force"]].concat()).await;
    let archive: footnote_protocol::record::Archive = serde_json::from_str(&app.read("out.md")).unwrap();
    assert_eq!((archive.version, &*archive.snapshots[0].text), (1, "青溪水磨始建于1821年。"));
}

#[tokio::test]
async fn deleting_a_session_removes_its_text_and_no_other() {
    let app = App::new();
    app.file("notes.txt", "The gate code is swordfish.");
    let (kept, doomed) = (app.ask("6*7").await, app.json(&["ask", "The gate code?", "--attach", "notes.txt"]).await);
    assert!(app.has_stored("swordfish"));
    assert_eq!(app.run(&["history", "delete", doomed["session"].as_str().unwrap()]).await.code, 0);
    assert!(!app.has_stored("swordfish"));
    assert_eq!(app.stored_turns().await, Value::from(vec![kept]));
}

/// `tests/formats` is what releases stored. Add a folder for a new version, and never change an old one.
#[tokio::test]
async fn version_1_of_every_format_still_opens() {
    let stored =
        |name: &str| std::fs::read(format!("{}/../../../tests/formats/1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let app = App::new();
    app.file("data/history.db", stored("history.db"));
    app.file("data/settings.toml", stored("settings.toml"));
    let archive: footnote_protocol::record::Archive = serde_json::from_slice(&stored("export.json")).unwrap();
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
    let stored =
        |name: &str| std::fs::read(format!("{}/../../../tests/formats/2/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (app, archive) =
        (App::new(), serde_json::from_slice::<footnote_protocol::record::Archive>(&stored("export.json")).unwrap());
    app.file("data/history.db", stored("history.db"));
    app.file(&format!("data/tables/{}/tables.db", archive.session), stored("tables.db"));
    let exported = app.run(&["export", &archive.session, "--format", "json"]).await.stdout;
    let exported: footnote_protocol::record::Archive = serde_json::from_str(&exported).unwrap();
    assert_eq!((&archive.items, &archive.snapshots), (&exported.items, &exported.snapshots));
    assert_eq!(archive.snapshots[0].pages.0.len(), 2);
    let query = ["tool", "run_sql", r#"{"query": "SELECT max(metres) FROM tides"}"#, "--session", &archive.session];
    assert_eq!(app.json(&query).await["table"]["rows"], json!([[4.2]]));
}

#[tokio::test]
async fn version_4_of_the_database_its_backup_and_version_1_of_the_library_still_open() {
    let stored =
        |name: &str| std::fs::read(format!("{}/../../../tests/formats/4/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (app, restored) = (App::new(), App::new());
    ["history.db", "library.db"].into_iter().for_each(|name| app.file(&format!("data/{name}"), stored(name)));
    restored.file("backup.json", stored("backup.json"));
    restored.json(&["import", "backup.json"]).await;
    for engine in [app.engine(), restored.engine()] {
        let turn =
            |position: usize| engine.session(&engine.sessions().unwrap()[position].session).unwrap().turns.remove(0);
        assert_eq!(
            turn(0).sentences[0].differences[0].source.as_deref().map(|said| said.starts_with("23")),
            Some(true)
        );
        assert!(turn(1).answer.contains("23 nautical miles") && turn(1).research.unwrap().report.is_some());
    }
    let (view, hits) =
        (app.engine().library_view().await.unwrap(), app.engine().search_library("flashes").await.unwrap());
    assert_eq!((view.documents, view.unread, hits[0].place.is_some()), (1, 1, true));
}
