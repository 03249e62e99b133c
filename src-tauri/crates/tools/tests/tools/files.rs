use serde_json::json;

use crate::support::Bench;

#[tokio::test]
async fn a_file_that_the_model_wrote_can_be_read_but_not_cited() {
    let bench = Bench::new();
    bench.call("write_file", json!({ "path": "notes.txt", "content": "The mill closed." })).await;
    assert_eq!(bench.call("list_files", json!({})).await.text, "The workspace holds: notes.txt (16 bytes).");
    let read = bench.call("read_file", json!({ "path": "notes.txt" })).await;
    assert_eq!(read.text, "notes.txt, which is no source to cite:\n> The mill closed.");
    assert_eq!(read.excerpts, []);
}
