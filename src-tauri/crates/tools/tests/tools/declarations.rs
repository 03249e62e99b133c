use serde_json::json;

use crate::support::Bench;

#[tokio::test]
async fn a_guest_reaches_no_workspace_and_no_table() {
    let mut bench = Bench::new();
    let own = ["run_sql", "make_chart", "list_files", "read_file", "write_file"];
    for tool in own {
        assert!(bench.registry().await.offers(tool), "{tool}");
    }
    bench.toolbox.is_for_guest = true;
    for tool in own {
        assert_eq!(bench.call(tool, json!({})).await.error.unwrap().code(), "unknown_tool", "{tool}");
    }
    assert_eq!(bench.call("calculate", json!({ "expression": "1 + 1" })).await.error, None);
}
