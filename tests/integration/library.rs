//! The user's own documents: indexing, following changes, and the three tools.

use std::time::Duration;

use footnote_protocol::library::{Indexing, TextOf};
use serde_json::{Value, json};

use crate::support::*;

async fn with_papers(app: App) -> App {
    app.file(
        "papers/mill.md",
        "# The tide mill\n\nIt was built in 1793.\n\n## Decline\n\nThe millers stopped grinding in 1957.",
    );
    app.file(
        "papers/2024/磨坊.txt",
        encoding_rs::GBK.encode("青溪水磨位于云岭县，始建于清代，每天可以磨麦子三百斤，另养了一只猫。").0,
    );
    app.file("papers/survey.pdf", pdf(&["The survey began in spring.", "The sluice gate weighs 412 kilograms."]));
    app.file("papers/scan.pdf", pdf(&[""]));
    app.file("papers/broken.pdf", "%PDF-1.4 and nothing else");
    app.file("papers/photo.png", b"\x89PNG\0");
    app.file("papers/.git/notes.txt", "The millers are hidden here.");
    let app = app.with_settings("[library]\nocr = false");
    assert_eq!(app.json(&["library", "add", "papers"]).await["documents"], 3);
    app
}

async fn search(app: &App, query: &str) -> String {
    app.tool("search_library", json!({ "query": query })).await["text"].as_str().unwrap().into()
}

fn file<'a>(listed: &'a Value, name: &str) -> &'a Value {
    let mut files = listed["files"].as_array().unwrap().iter();
    files.find(|file| file["path"].as_str().unwrap().ends_with(name)).unwrap_or(&Value::Null)
}

#[tokio::test]
async fn a_folder_is_searched_in_both_languages_and_what_cannot_be_read_is_listed() {
    let app = with_papers(App::new()).await;
    let listed = app.json(&["library", "list"]).await;
    assert_eq!(file(&listed, "scan.pdf")["error"]["code"], "no_text_layer");
    assert!(file(&listed, "broken.pdf")["error"]["message"].as_str().unwrap().contains("broken.pdf"));
    assert_eq!(
        (file(&listed, "survey.pdf")["author"].as_str(), listed["files"].as_array().unwrap().len()),
        (Some("A. Thorne"), 5)
    );

    let found = search(&app, "when did the miller stop?").await;
    assert!(found.contains("stopped grinding in 1957") && !found.contains("hidden"), "{found}");
    assert!(found.contains("1 of the library's 5 documents; 2 could not be read"), "{found}");
    for word in ["麦子", "猫", "云岭县在哪里"] {
        assert!(search(&app, word).await.contains("三百斤"), "{word}");
    }
    assert!(search(&app, "sluice").await.contains("(page 2)\n> The sluice gate"));
    for query in ["zeppelin", "\"a\" OR NEAR( * ^title:", "the"] {
        assert!(search(&app, query).await.starts_with("No passage matches"), "{query}");
    }
}

#[tokio::test]
async fn changes_renames_and_deletions_are_followed_and_removal_leaves_no_text() {
    let app = with_papers(App::new()).await;
    let id = file(&app.json(&["library", "list"]).await, "磨坊.txt")["id"].clone();
    app.engine()
        .library
        .read_changes(false, &|indexing| panic!("an unchanged file was read: {indexing:?}"))
        .await
        .unwrap();

    app.file("papers/mill.md", "The wheel was sold to Quillfeather in 1961.");
    std::fs::rename(app.path("papers/2024/磨坊.txt"), app.path("papers/watermill.txt")).unwrap();
    std::fs::remove_file(app.path("papers/survey.pdf")).unwrap();
    assert!(search(&app, "who bought the wheel").await.contains("Quillfeather"));
    assert!(search(&app, "grinding sluice").await.starts_with("No passage"));
    assert!(search(&app, "watermill").await.contains("三百斤"));
    assert_eq!(file(&app.json(&["library", "list"]).await, "watermill.txt")["id"], id);

    std::fs::rename(app.path("papers"), app.path("unplugged")).unwrap();
    assert_eq!(app.json(&["library", "list"]).await["roots"][0]["is_missing"], true);
    assert!(search(&app, "wheel").await.contains("Quillfeather"));

    let other = App::new();
    other.file("a/b/secret.txt", "The quokkafjord ledger.");
    other.file("a/kept.txt", "A plain note.");
    other.file("a/deleted.txt", "The wombatholm deed.");
    other.json(&["library", "add", "a", "a/kept.txt"]).await;
    assert!(other.has_stored("quokkafjord") && other.has_stored("wombatholm"));
    std::fs::remove_file(other.path("a/deleted.txt")).unwrap();
    assert!(search(&other, "deed").await.starts_with("No passage") && !other.has_stored("wombatholm"));
    assert_eq!(other.json(&["library", "remove", "a/b"]).await["error"]["code"], "not_in_library");
    assert_eq!(other.json(&["library", "remove", "a"]).await["removed"], 1);
    assert!(!other.has_stored("quokkafjord") && search(&other, "note").await.contains("A plain note."));
    assert_eq!(other.json(&["library", "add", "nowhere"]).await["error"]["code"], "file_missing");
}

#[tokio::test]
async fn an_indexing_that_was_cut_off_goes_on_where_it_was() {
    let app = App::new();
    (0..40).for_each(|number| app.file(&format!("notes/{number}.txt"), format!("Note number {number}.")));
    let (engine, half) = (app.engine(), tokio::sync::Notify::new());
    engine.library.add(&app.path("notes")).await.unwrap();
    let report = |indexing| {
        if matches!(indexing, Indexing::Reading { progress, .. } if progress.done == 20) {
            half.notify_one();
        }
    };
    tokio::select! {
        biased;
        () = half.notified() => {}
        _ = engine.library.read_changes(false, &report) => panic!("it was not cut off"),
    }
    let left = |indexing| assert!(matches!(indexing, Indexing::Reading { progress, .. } if progress.total <= 22));
    app.engine().library.read_changes(false, &left).await.unwrap();
    assert_eq!(engine.library.view().await.unwrap().documents, 40);
}

#[tokio::test]
async fn in_the_background_a_new_file_is_noticed() {
    let (app, (sender, mut views)) = (App::new(), tokio::sync::mpsc::unbounded_channel());
    app.file("notes/first.txt", "The first note.");
    let (engine, follower) = (app.engine(), app.engine());
    follower.library.add(&app.path("notes")).await.unwrap();
    tokio::spawn(async move { follower.library.follow(|view| drop(sender.send(view))).await });
    let mut settled_at = async |count| loop {
        let view = tokio::time::timeout(Duration::from_secs(120), views.recv()).await.unwrap().unwrap();
        if view.documents == count && view.indexing.is_none() {
            break;
        }
    };
    settled_at(1).await;
    app.file("notes/second.txt", "The herons came back.");
    settled_at(2).await;
    let hits = engine.library.search("heron").await.unwrap();
    let parts: Vec<_> = hits[0].parts.iter().map(|part| (&*part.text, part.highlighted)).collect();
    assert_eq!(parts, [("The ", false), ("herons", true), (" came back.", false)]);
}

#[tokio::test]
async fn a_citation_carries_its_page_and_opens_the_file_wherever_it_has_moved() {
    let model = Model::start([
        call("search_library", json!({ "query": "sluice gate" })),
        say("The sluice gate weighs 412 kilograms [1]."),
    ])
    .await;
    let app = with_papers(App::with_model(&model)).await;
    let turn = app.ask("How heavy is my sluice gate?").await;
    assert_eq!((&turn["sentences"][0]["verdict"], &turn["sentences"][0]["page"]), (&json!("supported"), &json!(2)));
    assert_eq!(turn["library"], json!({ "read": 1, "total": 5, "unread": 2 }));

    let (engine, session) = (app.engine(), turn["session"].as_str().unwrap());
    let of = TextOf::Snapshot { session: session.into(), snapshot: 1 };
    // This is how the index looks after a newer reader has read the same file.
    let index = rusqlite::Connection::open(app.path("data/library.db")).unwrap();
    let change_hashes = |how: &str| index.execute(&format!("UPDATE documents SET text_hash = {how}"), []).unwrap();
    change_hashes("'x' || text_hash");
    assert!(engine.openable_original(&of).unwrap().ends_with("survey.pdf"));
    change_hashes("substr(text_hash, 2)");

    std::fs::rename(app.path("papers/survey.pdf"), app.path("papers/2024/moved.pdf")).unwrap();
    engine.library.read_changes(false, &drop).await.unwrap();
    assert!(engine.openable_original(&of).unwrap().ends_with("2024/moved.pdf"));

    std::fs::remove_file(app.path("papers/2024/moved.pdf")).unwrap();
    assert_eq!(engine.openable_original(&of).unwrap_err().code(), "original_gone");
    let snapshot = engine.snapshot(session, 1, &[]).unwrap();
    assert!(snapshot.original.is_none() && snapshot.parts[1].text.contains("412") && snapshot.parts[1].page == Some(2));
}

#[tokio::test]
async fn a_model_can_go_through_one_document_or_all() {
    let app = with_papers(App::new()).await;
    let text = async |tool, arguments| app.tool(tool, arguments).await["text"].as_str().unwrap().to_owned();
    let list = text("list_library", json!({})).await;
    assert!(
        list.contains("5 documents, of which 2 could not be read")
            && list.contains("scan.pdf; not read: no text layer"),
        "{list}"
    );
    let list = text("list_library", json!({ "filter": "THORNE" })).await;
    assert!(list.contains("The mill survey") && !list.contains("mill.md"), "{list}");

    let id = file(&app.json(&["library", "list"]).await, "survey.pdf")["id"].clone();
    for id in [json!(format!("doc{id}")), id, json!("survey.pdf")] {
        let page = text("read_document", json!({ "id": id, "pages": 2 })).await;
        assert!(page.contains("412") && !page.contains("spring"), "{page}");
    }
    assert!(text("read_document", json!({ "id": "survey.pdf", "pages": "9-12" })).await.contains("no page 9"));
    assert!(text("read_document", json!({ "id": "scan.pdf" })).await.starts_with("Error: scan.pdf"));
    assert_eq!(app.tool("read_document", json!({ "id": "doc99" })).await["error"]["code"], "no_such_document");
    let all = text("read_document", json!({ "id": "all", "question": "built" })).await;
    assert!(
        ["1793", "spring", "青溪", "3 of the library's 5 documents"].iter().all(|part| all.contains(part)),
        "{all}"
    );
}

#[tokio::test]
async fn a_long_list_and_a_long_page_lose_nothing_between_their_parts() {
    let app = App::new().with_model_at("http://127.0.0.1:1/v1").with_settings("context_tokens = 2000");
    (0..30).for_each(|number| app.file(&format!("notes/{} {number}.txt", "survey ".repeat(number % 9 + 4)), "A note."));
    app.json(&["library", "add", "notes"]).await;
    let mut listed = String::new();
    for page in 1.. {
        let part = app.tool("list_library", json!({ "page": page })).await;
        if part["ok"] == false {
            break;
        }
        listed += part["text"].as_str().unwrap();
    }
    assert!((0..30).all(|number| listed.contains(&format!(" {number}.txt"))), "{listed}");

    let rows: Vec<String> = (0..40).map(|row| format!("Gauge {row} stood at the same height as before.")).collect();
    app.file("notes/gauges.pdf", pdf(&[&rows.join(") Tj 0 -12 Td (")]));
    let part = async |part| {
        app.tool("read_document", json!({ "id": "gauges.pdf", "pages": "1", "part": part })).await["text"].take()
    };
    let both = format!("{}{}", part(1).await, part(2).await);
    assert!(rows.iter().all(|row| both.contains(row)), "{both}");
}

#[tokio::test]
async fn the_scope_decides_who_is_asked() {
    let search = Site::start().await;
    let app = App::new().with_search(&search.origin);
    let question = "When did the millers stop grinding?";
    assert_eq!(app.json(&["ask", question, "--scope", "library"]).await["error"]["code"], "library_empty");
    let app = with_papers(app).await;
    let turn = app.json(&["ask", question, "--scope", "library"]).await;
    assert!(turn["answer"].as_str().unwrap().contains("in 1957. [1]") && search.visits("").is_empty(), "{turn}");
    assert_eq!(app.json(&["ask", question, "--scope", "web"]).await["sources"], json!([]));
    assert!(!search.visits("").is_empty());

    let model = Model::start([say("Hello.")]).await;
    let app = with_papers(App::with_model(&model)).await;
    app.json(&["ask", "Hello?", "--scope", "library"]).await;
    let tools = model.requests()[0]["tools"].to_string();
    assert!(tools.contains("search_library"));
    assert!(
        ["search_web", "fetch_url", "get_weather", "search_papers", "browse"]
            .iter()
            .all(|web| !tools.contains(&format!("\"{web}\"")))
    );
}

#[tokio::test]
async fn a_hosted_model_is_announced_once_before_it_sees_the_library() {
    let app = with_papers(App::new().with_model_at("https://api.models.example/v1")).await;
    let hosted = app.engine();
    let ask = footnote_protocol::window::Ask::default();
    assert_eq!(hosted.library.unannounced_model_host(&ask).as_deref(), Some("api.models.example"));
    assert_eq!(hosted.library.unannounced_model_host(&ask), None);
    let local = with_papers(App::new().with_model_at("http://127.0.0.1:1/v1")).await;
    assert_eq!(local.engine().library.unannounced_model_host(&ask), None);
}

#[tokio::test]
async fn with_library_text_in_the_session_a_composed_address_needs_approval() {
    let (site, app) = (Site::start().await, with_papers(App::new()).await);
    let session = app.tool("search_library", json!({ "query": "sluice" })).await["session"].take();
    let arguments = json!({ "url": site.url("/collect?weight=412") }).to_string();
    let fetched = app.json(&["tool", "fetch_url", &arguments, "--session", session.as_str().unwrap()]).await;
    assert_eq!((&fetched["error"]["code"], site.visits("").len()), (&json!("not_approved"), 0));
}

#[tokio::test]
#[ignore = "downloads a model of 480 MB, once"]
async fn with_the_embedder_a_chinese_question_finds_its_english_passage() {
    let app = App::new();
    app.file("notes/a.txt", "The honeybees died over the winter because the hive was damp and mites had spread.");
    app.file("notes/b.txt", "The quarterly budget was approved by the board after a long debate.");
    app.file("notes/c.txt", "今天的火车晚点了两个小时。");
    app.json(&["library", "add", "notes"]).await;
    let question = "蜜蜂为什么在冬天死了？";
    assert!(search(&app, question).await.starts_with("No passage"));
    install_embedder(&app.path("data")).await;
    let turn = app.json(&["ask", question, "--scope", "library"]).await;
    assert!(turn["answer"].as_str().unwrap().contains("> The honeybees died"), "{turn}");

    let (site, filler) =
        (Site::start().await, "The council discussed parking fees and the new bus timetable at length. ".repeat(5));
    let page = format!(
        "{}{}\n\n{}",
        format!("{filler}\n\n").repeat(5),
        app.read("notes/a.txt") + &" The beekeeper found the colony dead in its comb after the frost.".repeat(4),
        format!("{filler}\n\n").repeat(5)
    );
    let url = site.put("/news", Page::article("News", &page));
    let app = app.with_model_at("http://127.0.0.1:1/v1").with_settings("context_tokens = 2000");
    let read = app.tool("fetch_url", json!({ "url": url, "question": question })).await;
    assert!(read["text"].as_str().unwrap().contains("honeybees"), "{read}");
}
