//! The JSON export: checked and restored on another machine, and refused when it is not what Footnote wrote.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Mills, VISITS, mills};
use crate::support::*;

async fn exported(app: &App, arguments: &[&str]) -> Value {
    app.run(&[&["export", "--format", "json"], arguments].concat()).await.json()
}

/// The export of an imported session, less the flag that importing puts on each of its verdicts.
async fn exported_again(app: &App, arguments: &[&str]) -> Value {
    let text = exported(app, arguments).await.to_string();
    assert!(text.contains("\"imported\"]"), "{text}");
    text.replace(",\"imported\"]", "]").replace("[\"imported\"]", "[]").parse().unwrap()
}

async fn import(app: &App, record: &Value) -> Value {
    app.file("in.json", record.to_string());
    app.json(&["import", "in.json"]).await
}

async fn check(app: &App, record: &Value) -> (i32, Vec<Value>) {
    app.file("in.json", record.to_string());
    let ran = app.run(&["check", "in.json", "--json"]).await;
    (ran.code, ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn hash(bytes: impl AsRef<[u8]>) -> Value {
    hex::encode(Sha256::digest(bytes)).into()
}

/// The JSON pointer of the first item of this type.
fn first(record: &Value, kind: &str) -> String {
    format!("/items/{}", record["items"].as_array().unwrap().iter().position(|item| item["type"] == kind).unwrap())
}

fn with(record: &Value, pointer: &str, value: Value) -> Value {
    let mut changed = record.clone();
    let (parent, field) = pointer.rsplit_once('/').unwrap();
    changed.pointer_mut(parent).unwrap()[field] = value;
    changed
}

#[tokio::test]
async fn export_import_and_export_again_give_the_same_record() {
    let (Mills { app, session, .. }, other) = (&mills().await, App::new());
    let record = exported(app, &[session]).await;
    let restored = import(&other, &record).await;
    assert_eq!(
        (&restored["sessions"][0]["landing"], &restored["sessions"][0]["corrected"]),
        (&json!("restored"), &json!(0))
    );
    assert_eq!(exported_again(&other, &[session]).await, record);
    let html = ["export", session, "--format", "html"];
    let again = other.run(&html).await.stdout;
    let before_notes = app.run(&html).await.stdout;
    assert_eq!(
        again.lines().filter(|line| !line.contains("导入的文件")).collect::<Vec<_>>(),
        before_notes.lines().collect::<Vec<_>>()
    );
    assert_eq!(other.read(&format!("data/workspaces/{session}/uploads/visits.csv")), VISITS);
    let query = ["tool", "run_sql", r#"{"query": "SELECT sum(访客) FROM visits"}"#, "--session", session];
    assert_eq!(other.json(&query).await["table"]["rows"], json!([[855]]));

    // The session has grown since, and is neither replaced nor doubled. The older one gets the newer turn.
    let grown = exported(&other, &[session]).await;
    assert_eq!(import(&other, &record).await["sessions"][0]["landing"], "present");
    assert_eq!(import(app, &grown).await["sessions"][0]["landing"], "continued");
    assert_eq!(exported(&other, &[session]).await, grown);
    assert_eq!(exported(app, &[session]).await["tables"], grown["tables"]);
    assert_eq!(
        app.stored_turns().await.as_array().unwrap().len(),
        other.stored_turns().await.as_array().unwrap().len()
    );

    // Once each has gone its own way, the other's gets a new id, and only one.
    app.json(&query).await;
    other.json(&query).await;
    let parted = exported(&other, &[session]).await;
    let (copy, again) = (import(app, &parted).await, import(app, &parted).await);
    assert!(copy["sessions"][0]["landing"] == "copied" && copy["session"] != **session, "{copy}");
    assert_eq!((&again["sessions"][0]["landing"], &again["session"]), (&json!("present"), &copy["session"]));

    let (turn, third) = (exported(app, &[session, "--turn", "2"]).await, App::new());
    import(&third, &turn).await;
    assert_eq!(exported_again(&third, &[session]).await, turn);
}

#[tokio::test]
async fn a_picture_comes_back_and_is_in_each_document() {
    const GIF: &[u8] = b"GIF89a\x01\0\x01\0\0\0\0;";
    const BASE64: &str = "R0lGODlhAQABAAAAADs=";
    let (app, other) = (App::new(), App::new());
    let session = app.ask("6*7").await["session"].as_str().unwrap().to_owned();
    let record = exported(&app, &[&session]).await;
    let exhibits = json!([{ "type": "picture", "id": hash(GIF), "name": "figures/dot.gif" }]);
    let record = with(&record, &format!("{}/exhibits", first(&record, "outcome")), exhibits);
    let record = with(&record, "/pictures", json!([{ "hash": hash(GIF), "base64": BASE64 }]));
    import(&other, &record).await;
    assert_eq!(exported_again(&other, &[&session]).await, record);
    assert!(other.run(&["export", &session, "--format", "html"]).await.stdout.contains(BASE64));
    for name in ["a.md", "a.docx"] {
        other.run(&["export", &session, "-o", name]).await;
    }
    assert_eq!(std::fs::read(other.path("a-images/figure-1.gif")).unwrap(), GIF);
    assert!(std::fs::read(other.path("a.docx")).unwrap().windows(GIF.len()).any(|bytes| bytes == GIF));
}

#[tokio::test]
async fn a_bad_session_of_a_backup_is_named_and_blocks_no_other() {
    let (Mills { app, .. }, other) = (&mills().await, App::new());
    app.json(&["ask", "6*7", "--model", "none"]).await;
    let backup = exported(app, &["--all"]).await;
    let damaged = with(&backup, "/sessions/1/snapshots/0/text", json!("6*7 = 43"));
    let partly = import(&other, &damaged).await;
    assert_eq!((&partly["ok"], &partly["error"]["code"]), (&json!(false), &json!("snapshot_altered")));
    assert!(partly["left_out"][0]["name"].as_str().unwrap().starts_with("6*7 ("), "{partly}");
    assert!(other.has_stored("四月") && !other.has_stored("6*7"));
    let malformed = import(&App::new(), &with(&backup, "/sessions/0/items", json!(5))).await;
    assert_eq!(
        (&malformed["sessions"][0]["title"], &malformed["error"]["code"]),
        (&json!("6*7"), &json!("archive_invalid"))
    );
    assert_eq!(import(&other, &backup).await["sessions"].as_array().unwrap().len(), 2);
    assert_eq!(exported_again(&other, &["--all"]).await, backup);
}

#[tokio::test]
async fn the_exports_of_earlier_releases_import() {
    for version in ["1", "2"] {
        let path = format!("{}/../../../tests/formats/{version}/export.json", env!("CARGO_MANIFEST_DIR"));
        let (app, record) = (App::new(), serde_json::from_slice::<Value>(&std::fs::read(&path).unwrap()).unwrap());
        let session = app.json(&["import", &path]).await["session"].take();
        assert_eq!(exported_again(&app, &[session.as_str().unwrap()]).await, record);
        assert_eq!(app.run(&["export", session.as_str().unwrap(), "-o", "a.docx"]).await.code, 0);
    }
}

#[tokio::test]
async fn check_gives_a_line_for_each_claim_and_notices_an_altered_snapshot() {
    let (Mills { app, session, .. }, other) = (&mills().await, App::new());
    let record = exported(app, &[session]).await;
    let (code, lines) = check(&other, &record).await;
    assert!(code == 0 && lines.iter().all(|line| line["verdict"] == line["recorded"]), "{lines:?}");
    let wrong = lines.iter().find(|line| line["text"] == "The mill closed in 1958.").unwrap();
    assert_eq!((&wrong["id"], &wrong["verdict"]), (&json!(format!("{session}/1/2")), &json!("unsupported")));

    let text = record["snapshots"][2]["text"].as_str().unwrap().replace("1957", "1958");
    let altered = with(&record, "/snapshots/2/text", json!(text));
    // A new hash does not hide it, since the passage was recorded too.
    for record in [with(&altered, "/snapshots/2/hash", hash(&text)), altered] {
        let (code, lines) = check(&other, &record).await;
        assert_eq!((code, &lines.last().unwrap()["error"]["code"]), (1, &json!("snapshot_altered")));
    }
    other.file("cut.json", &record.to_string().as_bytes()[..500]);
    assert_eq!(other.json(&["check", "cut.json"]).await["error"]["code"], "archive_invalid");
    assert_eq!(other.json(&["history", "list"]).await, json!([]));
}

#[tokio::test]
async fn an_unsound_record_is_refused_and_leaves_nothing() {
    let (Mills { app, session, .. }, other) = (&mills().await, App::new());
    let record = exported(app, &[session]).await;
    let outcome = first(&record, "outcome");
    let outside = other.path("outside.txt");
    let faults = [
        ("/session", json!("../../outside")),
        ("/session", json!("_history")),
        ("/format", json!("footnote-other")),
        ("/items/0/parent", json!(2)),
        ("/items/1/id", json!(1)),
        ("/snapshots/0/source", json!(u32::MAX)),
        ("/snapshots/0/pages", json!([5, 1_000_000])),
        ("/snapshots/0/file", json!("../../history.db")),
        (&format!("{outcome}/excerpts/0/spans"), json!([{ "start": 1, "end": 2 }])),
        (&format!("{outcome}/excerpts/0/snapshot"), json!(99)),
        (&format!("{outcome}/files"), json!([outside])),
        ("/files/0/path", json!("../../../../outside.txt")),
        ("/files/0/path", json!(outside)),
        ("/files/0/path", json!("a\\..\\..\\outside.txt")),
        ("/files/0/path", record["files"][1]["path"].clone()),
        ("/files/1/base64", json!("AAAA")),
        ("/tables/0/rows", json!([[1]])),
        ("/pictures", json!([{ "hash": hash("abc"), "base64": "YWJj" }])),
    ];
    for (pointer, value) in faults {
        let refusal = import(&other, &with(&record, pointer, value)).await;
        assert_eq!(refusal["error"]["code"], "archive_invalid", "{pointer}: {refusal}");
    }
    assert_eq!(
        import(&other, &json!({ "format": "footnote-session", "version": 2 })).await["error"]["code"],
        "archive_newer"
    );
    assert!(!other.has_stored("四月") && !outside.exists());

    let name = json!("x\"); DROP TABLE \"footnote:tables\"; --");
    assert_eq!(import(&other, &with(&record, "/tables/0/name", name)).await["ok"], true);
    assert_eq!(exported(&other, &[session]).await["tables"][0]["name"], "x_DROP_TABLE_footnote_tables");
}

#[tokio::test]
async fn a_verdict_that_is_a_lie_is_corrected() {
    let Mills { app, session, .. } = &mills().await;
    let record = exported(app, &[session]).await;
    let check = first(&record, "check");
    let passed = |method: &str| {
        let fields = [
            ("verdict", json!("supported")),
            ("flags", json!([])),
            ("differences", json!([])),
            ("method", json!(method)),
        ];
        let change = |record, (field, value)| with(&record, &format!("{check}/sentences/1/{field}"), value);
        fields.into_iter().fold(record.clone(), change)
    };
    for lie in [passed("text"), passed("model"), with(&record, &format!("{check}/sentences"), json!([]))] {
        let other = App::new();
        assert_eq!(import(&other, &lie).await["sessions"][0]["corrected"], 1);
        assert!(other.run(&["export", session]).await.stdout.contains(super::MARK));
    }
}

#[tokio::test]
async fn a_verdict_that_no_rule_refuses_is_kept_as_the_word_of_the_export() {
    let model = Model::start([say("The mill was a prison for smugglers [1].")]).await;
    let (app, other) = (App::with_model(&model), App::new());
    app.file("mill.txt", TIDE_MILL[0].2);
    let session = app.json(&["ask", "What was it?", "--attach", "mill.txt"]).await["session"].take();
    let record = exported(&app, &[session.as_str().unwrap()]).await;
    let forged = with(&record, &format!("{}/sentences/0/verdict", first(&record, "check")), json!("supported"));
    assert_eq!(import(&other, &forged).await["sessions"][0]["corrected"], 0);
    let sentence = other.stored_turns().await[0]["sentences"][0].take();
    assert_eq!((&sentence["verdict"], &sentence["flags"]), (&json!("supported"), &json!(["imported"])));
    assert!(other.run(&["export", session.as_str().unwrap()]).await.stdout.contains("came with an imported file"));
}

#[tokio::test]
async fn a_lie_on_a_branch_that_is_not_shown_is_corrected_too() {
    let Mills { app, session, .. } = &mills().await;
    let record = exported(app, &[session]).await;
    let mut lie = with(&record, &format!("{}/sentences", first(&record, "check")), json!([]));
    let mut asked_again = lie["items"][0].clone();
    asked_again["id"] = json!(1000);
    lie["items"].as_array_mut().unwrap().push(asked_again);
    let other = App::new();
    assert_eq!(import(&other, &lie).await["sessions"][0]["corrected"], 1);
    other.engine().sessions.show_turn(session, 1).unwrap();
    assert!(other.run(&["export", session]).await.stdout.contains(super::MARK));
}

#[tokio::test]
async fn an_imported_address_is_not_approved() {
    let (Mills { app, session, site }, other) = (&mills().await, App::new());
    import(&other, &exported(app, &[session]).await).await;
    // One was typed and opened, and the other is a link on that page.
    for path in ["/tide_mill", "/more"] {
        let arguments = json!({ "url": site.url(path) }).to_string();
        let fetch = ["tool", "fetch_url", &arguments, "--session", session];
        assert_eq!(other.json(&fetch).await["error"]["code"], "not_approved");
        assert_eq!(app.json(&fetch).await["ok"], true);
    }
}

#[tokio::test]
async fn reals_come_back_to_their_last_digit() {
    let (app, other) = (App::new(), App::new());
    app.file("tiny.csv", "x,y\n1,5.0427931450006676e-11\n2,2.3783788768243293e-9\n");
    let chart = json!({ "table": "tiny", "kind": "line", "x": "x", "y": ["y"] }).to_string();
    let session = app.json(&["tool", "make_chart", &chart, "--attach", "tiny.csv"]).await["session"].take();
    let export = ["export", session.as_str().unwrap(), "--format", "json"];
    let text = app.run(&export).await.stdout;
    other.file("in.json", &text);
    other.run(&["import", "in.json"]).await;
    assert_eq!(other.run(&export).await.stdout, text);
}

#[tokio::test]
async fn an_older_export_that_names_a_file_by_a_windows_path_imports() {
    let (Mills { app, session, .. }, other) = (&mills().await, App::new());
    let record = exported(app, &[session]).await;
    let record = with(&record, &format!("{}/files", first(&record, "outcome")), json!([r"C:\Users\me\out.csv"]));
    assert_eq!(import(&other, &record).await["ok"], true);
}
