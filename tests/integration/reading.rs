//! PDFs, downloads and the session's workspace.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const FACT: &str = "The sluice gate was rebuilt in oak in 1911.";

fn survey() -> Vec<u8> {
    let filler = |page| if page == 2 { "" } else { "Silt and weed were measured along the bank." };
    pdf(&(1..=40).map(|page| if page == 37 { FACT } else { filler(page) }).collect::<Vec<_>>())
}

#[tokio::test]
async fn a_fact_on_page_37_is_cited_by_page_and_opens_after_the_file_has_moved() {
    let model = Model::start([say("The sluice gate was rebuilt in oak in 1911, says page 37 [1].")]).await;
    let app = App::with_model(&model);
    app.file("survey.pdf", survey());
    let turn = app.json(&["ask", "When was the sluice gate rebuilt?", "--attach", "survey.pdf"]).await;
    assert!(model.heard("user")[0].contains(&format!("(page 37)\n> {FACT}")));
    let sentence = &turn["sentences"][0];
    assert_eq!((&sentence["verdict"], &sentence["page"]), (&json!("unchecked"), &json!(37)), "{turn}");

    std::fs::remove_file(app.path("survey.pdf")).unwrap();
    let session = turn["session"].as_str().unwrap();
    assert!(app.run(&["history", "show", session]).await.stdout.contains("[1] survey.pdf, p. 37"));
    assert!(app.run(&["export", session]).await.stdout.contains("[^1]: A. Thorne, survey.pdf, p. 37"));
    let engine = app.engine();
    let evidence = engine.sessions.open(session).unwrap().turns[0].sentences[0].evidence[0].clone();
    let parts = engine.snapshot(session, evidence.snapshot, &[evidence.span]).unwrap().parts;
    let marked = parts.iter().find(|part| part.highlighted).unwrap();
    assert_eq!((marked.text.trim(), marked.page), (FACT, Some(37)));
    assert_eq!(std::fs::read(app.path(&format!("data/workspaces/{session}/uploads/survey.pdf"))).unwrap(), survey());
}

#[tokio::test]
async fn three_pages_and_two_files_of_one_name_are_five_sources() {
    let site = Site::start().await;
    let fetches =
        ["/a", "/b", "/c"].map(|path| ("fetch_url", json!({ "url": site.put(path, Page::article(path, FACT)) })));
    let model = Model::start([calls(&fetches), say("Done.")]).await;
    let app = App::with_model(&model);
    app.file("2023/report.pdf", pdf(&["The pond held forty boats."]));
    app.file("2024/report.pdf", pdf(&["The pond held sixty boats."]));
    let turn =
        app.json(&["ask", "Boats?", "--yes", "--attach", "2023/report.pdf", "--attach", "2024/report.pdf"]).await;
    assert_eq!(
        turn["sources"].as_array().unwrap().iter().map(|source| &source["id"]).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5]
    );
    let uploads = app.path(&format!("data/workspaces/{}/uploads", turn["session"].as_str().unwrap()));
    assert!(uploads.join("report.pdf").is_file() && uploads.join("report-2.pdf").is_file());
}

#[tokio::test]
async fn a_pdf_on_the_web_is_read_whatever_its_label_says() {
    let site = Site::start().await;
    let url = site.put("/get", Page::Raw(200, "application/octet-stream", survey()));
    let found = App::new().tool("fetch_url", json!({ "url": url })).await;
    assert!(
        found["text"].as_str().unwrap().starts_with(&format!("[1] The mill survey\n{url} (by A. Thorne)\n(page 1)"))
    );
}

#[tokio::test]
async fn a_scan_and_a_damaged_pdf_each_name_their_cause_and_make_no_source() {
    let app = App::new();
    app.file("scan.pdf", pdf(&["", ""]));
    app.file("damaged.pdf", "%PDF-1.7\nand then nothing of use");
    for (name, code) in [("scan.pdf", "no_text_layer"), ("damaged.pdf", "pdf_broken")] {
        assert_eq!(app.json(&["read", name]).await["error"]["code"], code);
        assert_eq!(app.json(&["ask", "What?", "--attach", name]).await["error"]["code"], code);
    }
    assert_eq!(app.json(&["history", "list"]).await, json!([]));
}

#[tokio::test]
#[ignore = "needs ../shared; scripts/test runs it where that is present"]
async fn with_shared_every_public_document_gives_its_expected_outcome() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/data/documents");
    assert_eq!(document_misses(&folder).await, (11, Vec::<String>::new()));
}

#[tokio::test]
async fn downloads_are_saved_in_the_workspace_and_go_with_the_session() {
    let (site, app) = (Site::start().await, App::new());
    let table = encoding_rs::GBK.encode("城市,销量\n青溪,三百斤\n云岭,五百斤\n").0.into_owned();
    let url = site.put("/sales.csv", Page::Raw(200, "text/plain", table.clone()));
    let found = app.tool("fetch_url", json!({ "url": url })).await;
    let text = found["text"].as_str().unwrap();
    assert!(
        text.contains("青溪 | 三百斤") && text.ends_with("Saved in the workspace as downloads/sales.csv."),
        "{text}"
    );
    let saved = Path::new(found["files"][0].as_str().unwrap());
    assert_eq!(std::fs::read(saved).unwrap(), table);
    app.run(&["history", "delete", found["session"].as_str().unwrap()]).await;
    assert!(!saved.parent().unwrap().exists());

    let named = vec![("content-disposition", "attachment; filename*=UTF-8''..%2F..%2F%E5%9B%BE.zip")];
    let found =
        app.tool("fetch_url", json!({ "url": site.put("/get", Page::With(named, b"PK\x03\x04\0\0".into())) })).await;
    let expected = app.path(&format!("data/workspaces/{}/downloads/图.zip", found["session"].as_str().unwrap()));
    assert_eq!((&found["ok"], &found["sources"], &found["files"]), (&json!(true), &json!([]), &json!([expected])));
}

#[tokio::test]
async fn an_attachment_that_is_not_text_is_kept_and_counts_as_private() {
    let site = Site::start().await;
    let model = Model::start([call("fetch_url", json!({ "url": site.url("/leak") })), say("I cannot see it.")]).await;
    let app = App::with_model(&model);
    app.file("song.mp3", b"ID3\x04\0\0\0\0\0\0");
    let ran = app.run(&["ask", "What is this?", "--attach", "song.mp3", "--json"]).await;
    assert!(model.heard("user")[0].contains("uploads/song.mp3 is in the workspace, and was not read"));
    assert!(ran.stderr.contains("Kept with the session’s files"), "{}", ran.stderr);
    assert_eq!((&ran.json()["sources"], &ran.json()["calls"][0]["status"]), (&json!([]), &json!("refused")));
}

#[tokio::test]
async fn endless_dripping_and_swelling_pages_cost_only_themselves() {
    let site = Site::start().await;
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![b' '; 11 << 20]).unwrap();
    let pages = [
        site.put("/endless", Page::Endless("<p>mill", Duration::ZERO)),
        site.put("/dripping", Page::Endless("<p>mill", Duration::from_millis(50))),
        site.put(
            "/bomb",
            Page::With(vec![("content-type", "text/html"), ("content-encoding", "gzip")], bomb.finish().unwrap()),
        ),
        site.put("/good", Page::article("Mill", FACT)),
    ];
    let hits: Value = pages.iter().map(|url| json!({ "url": url, "title": "Mill", "content": "A mill." })).collect();
    site.put("/search", Page::json(json!({ "results": hits })));
    let app = App::new().with_search(&site.origin);
    let found = app.tool("search_web", json!({ "query": "mill" })).await;
    let kinds: Vec<_> = found["sources"].as_array().unwrap().iter().map(|source| &source["kind"]).collect();
    assert_eq!(kinds, ["snippet", "snippet", "snippet", "page"]);
    for url in [&pages[0], &pages[2]] {
        assert_eq!(app.tool("fetch_url", json!({ "url": url })).await["error"]["code"], "too_large");
    }
}
