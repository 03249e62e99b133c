use footnote_protocol::Exhibit;
use footnote_protocol::table::Reading;
use footnote_services::tables::SessionTables;
use serde_json::json;

use crate::support::Bench;

#[tokio::test]
async fn a_sum_becomes_a_source_that_shows_how_it_was_read() {
    let outcome = Bench::new().call("calculate", json!({ "expression": "3 million / 1.5 million" })).await;
    assert_eq!(outcome.text, "[1] 3 million / 1.5 million\n> (3 million) / (1.5 million) = 2");
}

#[tokio::test]
async fn the_time_is_told_in_a_known_zone_only() {
    let bench = Bench::new();
    let tokyo = bench.call("get_current_time", json!({ "timezone": "Tokyo" })).await;
    assert!(tokyo.text.ends_with("in Asia/Tokyo (UTC+09:00)"), "{}", tokyo.text);
    let mars = bench.call("get_current_time", json!({ "timezone": "Mars" })).await;
    assert_eq!(mars.error.unwrap().code(), "unknown_time_zone");
}

#[tokio::test]
async fn the_result_of_a_query_is_a_table_that_can_be_charted() {
    let bench = Bench::new();
    let tables = SessionTables::of(&bench.recorder.history, &bench.recorder.session).unwrap();
    tables.workspace.write("sacks.csv", b"mill,sacks\nNorth,3\nSouth,5\nNorth,4\n").unwrap();
    tables.load_file("sacks.csv", Reading::default()).unwrap();

    let query = "SELECT mill, sum(sacks) AS total FROM sacks GROUP BY mill";
    let [Exhibit::Table { name }] = &bench.call("run_sql", json!({ "query": query })).await.exhibits[..] else {
        panic!("the query made no table")
    };
    let chart = bench.call("make_chart", json!({ "table": name, "kind": "bar", "x": "mill", "y": ["total"] })).await;
    let [Exhibit::Chart { chart, .. }] = &chart.exhibits[..] else { panic!("{}", chart.text) };
    assert!(json!(chart).to_string().contains("7.0"), "{chart:?}");
}
