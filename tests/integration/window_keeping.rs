//! Approving a query, one's own SearXNG, and the daily copies, in the real window.

use serde_json::json;

use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_private_query_is_shown_and_the_public_services_come_back_with_one_click() {
    let (site, search) =
        (Site::start().await, call("search_web", json!({ "query": "Bluefinch mill price 4,417,000" })));
    let model = Model::start([say("Noted."), search, say("Nothing was sent.")]).await;
    let app = App::with_model(&model).with_search(&site.origin);
    app.file("memo.txt", "Project Bluefinch: we offer $4,417,000 for the mill.");
    app.json(&["ask", "Read this.", "--attach", "memo.txt"]).await;
    let window = Window::open(&app).await;
    window.click("@session").await;
    window.ask("Is the offer fair?").await;
    window.wait_for_text("@approval", "Bluefinch, 4,417,000").await;
    window.screenshot("query-approval").await;
    window.click("@deny").await;
    window.wait_for_text("body", "Nothing was sent").await;
    assert!(site.visits("").is_empty());

    window.click("@open-settings").await;
    window.click("@settings-search-tab").await;
    window.find("@providers-add-public").await;
    window.screenshot("own-searxng").await;
    window.click("@providers-add-public").await;
    window.find("@provider[data-provider=hn][data-state=ready]").await;
    window.run("document.querySelector('[data-provider=hn]').scrollIntoView()").await;
    window.screenshot("catalogues").await;
    window.assert_accessible().await;
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_lost_session_is_restored_from_a_daily_copy() {
    let app = App::new();
    app.ask("6*7").await;
    rusqlite::Connection::open(app.path("data/history.db"))
        .unwrap()
        .execute("UPDATE sessions SET created = 1", [])
        .unwrap();
    app.ask("1+1").await;
    app.file("data/history.db", "");
    let window = Window::open(&app).await;
    window.click("@open-settings").await;
    window.click("@settings-data-tab").await;
    window.wait_for_text("@restore-copy", "Restore 2 missing sessions").await;
    window.run("document.querySelector('[data-testid=restore-copy]').scrollIntoView()").await;
    window.screenshot("copies").await;
    window.click("@restore-copy").await;
    window.wait_until("return document.querySelectorAll('[data-testid=session]').length === 2").await;
}
