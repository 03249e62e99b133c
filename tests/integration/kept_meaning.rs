//! What a file means is still so once it is a table, and a library keeps it while its disk is away.

use serde_json::{Value, json};

use crate::support::*;

async fn first_row(app: &App, query: &str, flags: &[&str]) -> Value {
    let arguments = json!({ "query": query }).to_string();
    let result = app.json(&[&["tool", "run_sql", &arguments], flags].concat()).await;
    assert_eq!(result["ok"], true, "{result}");
    result["table"]["rows"][0].clone()
}

fn costs(factor: u32) -> String {
    let [bolt, nut, gear, total] = [100, 900, 40, 1040].map(|cost| cost * factor);
    format!(
        "# Costs\n\n| Part | Cost |\n|---|---|\n| `bolt` | {bolt} |\n| [nut](https://a.example) | **{nut}** |\n\
         | gear | ~~50~~ {gear} |\n| **Total** | {total} |\n"
    )
}

#[tokio::test]
async fn markup_in_a_cell_is_no_part_of_its_value() {
    let app = App::new();
    app.file("costs.md", costs(1));
    let row =
        first_row(&app, "SELECT sum(Cost), min(Part), max(Part) FROM costs_table", &["--attach", "costs.md"]).await;
    assert_eq!(row, json!([1040, "bolt", "nut"]));
}

#[tokio::test]
async fn a_query_reads_a_library_file_as_it_is_now() {
    let app = App::new();
    app.file("papers/costs.md", costs(1));
    app.json(&["library", "add", "papers"]).await;
    let read = app.tool("read_document", json!({ "id": "doc1" })).await;
    app.file("papers/costs.md", costs(10));
    let session = ["--session", read["session"].as_str().unwrap()];
    assert_eq!(first_row(&app, "SELECT sum(Cost) FROM doc1_table", &session).await, json!([10_400]));
}

#[tokio::test]
async fn a_folder_that_is_found_empty_keeps_its_index() {
    let app = App::new();
    app.file("disk/costs.md", costs(1));
    app.json(&["library", "add", "disk"]).await;
    std::fs::remove_file(app.path("disk/costs.md")).unwrap();
    let count = async || {
        let library = app.engine().library;
        library.catch_up().await.unwrap();
        library.counts().unwrap().0
    };
    assert_eq!(count().await, 1);
    app.file("disk/other.bin", "The disk is back, and the document was deleted.");
    assert_eq!(count().await, 0);
}
