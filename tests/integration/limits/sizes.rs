//! Input just past a limit of size or count, or far past one of nesting.

use serde_json::json;

use super::capped::{capped, check_unread, zip};
use crate::support::*;

#[tokio::test]
async fn what_is_too_large_or_too_deep_is_refused_within_the_memory() {
    let app = App::new();
    for (name, megabytes) in [("huge.txt", 200), ("huge.jsonl", 200), ("huge.json", 1000)] {
        std::fs::File::create(app.path(name)).unwrap().set_len((megabytes << 20) + 1).unwrap();
    }
    app.file("long.txt", "a".repeat((20 << 20) + 1));
    app.file("deep.html", "<div>".repeat(1_000_000));
    app.file("deep.rss", format!("<rss version='2.0'><channel><item>{}", "<a>".repeat(1_000_000)));
    app.file("deep.docx", zip(&[("word/document.xml", "<w:sdt>".repeat(1_000_000))]));
    app.file("deep.json", "[".repeat(1_000_000));
    app.file("long.pdf", pdf(&["Mill"; 5001]));
    app.file("draft.md", "a".repeat(200_001));
    let question = "a".repeat(50_001);
    let attachments = [&["ask", "Well?"][..], &["--attach", "draft.md"].repeat(21)].concat();
    let sum = json!({ "expression": "(".repeat(4001) }).to_string();
    for (args, code) in [
        (&["read", "huge.txt"][..], "too_large"),
        (&["ask", "Well?", "--attach", "huge.jsonl"], "too_large"),
        (&["check", "huge.jsonl"], "too_large"),
        (&["import", "huge.json"], "too_large"),
        (&["import", "deep.json"], "archive_invalid"),
        (&["read", "long.txt"], "too_large"),
        (&["read", "deep.html"], "too_deep"),
        (&["read", "deep.docx"], "document_broken"),
        (&["read", "long.pdf"], "too_many_pages"),
        (&["check", "draft.md", "--offline"], "draft_too_long"),
        (&["ask", &question], "question_too_long"),
        (&attachments, "too_many_attachments"),
        (&["tool", "calculate", &sum], "calculation"),
    ] {
        assert_eq!(capped(&app, args).await.json()["error"]["code"], code, "{} {:.20}", args[0], args[1]);
    }

    let site = Site::start().await;
    let feed = json!({ "url": site.put("/feed", Page::Raw(200, "application/rss+xml", app.read("deep.rss").into())) });
    assert_eq!(capped(&app, &["tool", "fetch_rss", &feed.to_string()]).await.json()["error"]["code"], "too_deep");
}

#[tokio::test]
async fn a_table_past_a_limit_costs_only_itself() {
    check_unread(&[
        ("wide.csv", format!("{}b\n", "a,".repeat(1000)).repeat(3).into(), "table_too_large"),
        ("line.csv", format!("a,b\n1,{}\n", "a".repeat(16_000_000)).into(), "table_unreadable"),
        ("commas.csv", format!("a,b\n{}1\n", ",".repeat(15_000_000)).into(), "table_too_large"),
    ])
    .await;
}

#[tokio::test]
async fn a_blank_last_page_does_not_begin_past_the_text() {
    let app = App::new().with_settings("[library]\nocr = false");
    app.file("a.pdf", pdf(&["The mill closed in 1957.", ""]));
    let document = app.engine().read(app.path("a.pdf").to_str().unwrap(), None).await.unwrap();
    assert_eq!(document.pages.0, [0, document.text.len()]);
}
