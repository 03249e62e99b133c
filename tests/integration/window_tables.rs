//! Tables and charts in the real window, beyond what a question shows.

use serde_json::json;

use crate::support::postgres::{Cluster, PASSWORD};
use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn an_odd_cell_is_named_with_the_result_and_the_chart_and_keeps_its_text() {
    let model = Model::start([
        call("run_sql", json!({ "query": "SELECT team, sum(amount) AS total FROM budget GROUP BY team" })),
        call("make_chart", json!({ "table": "result_1", "kind": "bar", "x": "team", "y": ["total"] })),
        say("Design has $2,100 and Sales has $2,300 [2]."),
    ])
    .await;
    let app = App::with_model(&model);
    app.file("budget.csv", "team,amount\nDesign,\"$1,200\"\nDesign,$900\nSales,TBD\nSales,\"$2,300\"\n");
    app.json(&["ask", "What does each team have?", "--attach", "budget.csv"]).await;
    let window = Window::open(&app).await;
    window.click("@session").await;
    window.wait_for_text("@chart @table-note[data-code=odd_cells]", "“TBD”").await;
    window.wait_for_text("@chart svg", "total ($)").await;
    window.click("@chart-data").await;
    window.click("@chart @table-sort").await;
    window.screenshot("odd-cell-chart").await;

    window.click("@show-files").await;
    window.click("@listed-table[data-name=budget] @open-table").await;
    window.wait_for_text("[role=dialog] @table[data-name=budget] @table-row[aria-rowindex='4']", "TBD").await;
    window.screenshot("odd-cell-table").await;
}

#[tokio::test]
#[ignore = "needs Xvfb, xdotool and WebKitWebDriver; scripts/test runs it"]
async fn a_million_rows_scroll_a_reading_is_changed_and_a_table_and_a_chart_are_saved() {
    let model = Model::start([
        call("make_chart", json!({ "table": "days", "kind": "bar", "x": "day", "y": ["sold"] })),
        say("Here it is."),
    ])
    .await;
    let app = App::with_model(&model);
    app.file("days.csv", "day,sold\n03/04/2024,5\n05/06/2024,7\n");
    app.file(
        "many.csv",
        (1..=1_000_000).fold(String::from("number,word\n"), |all, row| all + &format!("{row},w{row}\n")),
    );
    app.json(&["ask", "Chart it.", "--attach", "days.csv", "--attach", "many.csv"]).await;
    let window = Window::open(&app).await;
    window.click("@session").await;
    window.find("@chart svg path").await;
    window.click("@chart-save").await;
    window.click("@chart-save-png").await;
    assert!(window.save_as(&app.path("chart.png")).await.starts_with(b"\x89PNG"));

    window.click("@show-files").await;
    window.click("@listed-table[data-name=many] @open-table").await;
    window.find("[role=dialog] @table[data-name=many] @table-row").await;
    window.type_in("[role=dialog] @table[data-name=many] @table-scroller", "\u{e010}").await;
    assert!(window.text("@table-row[aria-rowindex='1000001']").await.contains("w1000000"));
    window.screenshot("million-rows").await;

    window.type_in("[role=dialog] @table[data-name=many] @table-scroller", "\u{e00c}").await;
    window.click("@listed-table[data-name=days] @open-table").await;
    let before = window.text("[role=dialog] @table[data-name=days] @table-row").await;
    window.click("[role=dialog] @table[data-name=days] @table-reread").await;
    let other = if before.contains("2024-03-04") { "2024-04-03" } else { "2024-03-04" };
    window.wait_for_text("[role=dialog] @table[data-name=days] @table-row", other).await;
    window.click("[role=dialog] @table[data-name=days] @table-save").await;
    window.click("@table-save-csv").await;
    assert!(String::from_utf8(window.save_as(&app.path("saved.csv")).await).unwrap().contains(&format!("{other},5")));
}

#[tokio::test]
#[ignore = "needs PostgreSQL, GNOME Keyring, Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_hosted_database_is_added_as_pasted_and_its_certificate_is_trusted() {
    let (cluster, keychain) = (Cluster::start(), Keychain::start().await);
    let app = App::new().with_keychain(&keychain);
    let window = Window::open(&app).await;
    window.click("@open-settings").await;
    window.click("@settings-databases-tab").await;
    window.type_in("@database-name", "shop").await;
    cluster.offer_tls();
    let pasted = cluster.url.replace("me@", &format!("me:{}@", PASSWORD.replace(' ', "%20")));
    window.type_in("@database-url", &format!("{pasted}?sslmode=require&pgbouncer=true")).await;
    window.click("@database-test").await;
    window.find("@database-trust").await;
    window.screenshot("database-untrusted").await;
    window.click("@database-trust").await;
    window.find("@database-result[data-state=ok]").await;
    window.click("@database-save").await;
    window.find("@database").await;
    window.screenshot("databases").await;
    let asked = app.tool("run_sql", json!({ "query": "SELECT 6 * 7", "database": "shop" })).await;
    assert!(asked["table"]["rows"] == json!([[42]]) && !app.has_stored("horse"), "{asked}");
}
