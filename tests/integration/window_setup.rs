//! The real window: the first run, the optional parts, and what they bring into a conversation.

use serde_json::json;

use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_first_run_offers_the_ollama_that_is_running_and_the_picker_changes_model_between_turns() {
    let ollama = Provider::start("ollama").await;
    let app =
        App::new().with_settings(&format!("[check]\njudge = false\n[services.ollama]\nurl = \"{}\"", ollama.origin));
    let window = Window::open(&app).await;
    window.find("@first-server-use").await;
    window.find("@first-download").await;
    window.screenshot("first-run").await;
    window.click("@first-server-use").await;
    window.find("body:not(:has(@first-run))").await;
    window.ask("Two sums, please.").await;
    assert!(window.text("@turn[data-status=done] @tokens").await.contains("200"));

    window.click("@model-picker").await;
    window.find("@picker-entry[data-entry=none]").await;
    window.screenshot("picker").await;
    window.click("@picker-entry[data-entry=none]").await;
    eventually("the choice is saved", || app.read("data/settings.toml").contains("model = \"none\"")).await;
    window.ask("9*9").await;
    assert!(window.text("@turn:nth-of-type(2)[data-status=done] @answer").await.contains("81"));
    assert_eq!((ollama.accepted().len(), ollama.refusals().len()), (2, 0));
    window.click("@open-settings").await;
    window.click("@local-model h4").await;
    window.screenshot("models").await;
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and Podman; scripts/test runs it"]
async fn a_button_sets_up_a_private_searxng_and_another_removes_it() {
    let podman = Podman::start().await;
    let app = App::new().with_settings(&format!("[services.searxng]\nimage = \"{}\"", Podman::IMAGE));
    let app = app.with_env("DOCKER_HOST", &podman.docker_host);
    let window = Window::open(&app).await;
    let open_settings = async || {
        window.click("@open-settings").await;
        window.click("@settings-search-tab").await;
    };
    open_settings().await;
    window.click("@searxng-mirror").await;
    window.screenshot("searxng-absent").await;
    window.click("@searxng-setup").await;
    window.find("@searxng[data-state=running]").await;
    window.screenshot("searxng").await;
    window.click("@close-settings").await;
    window.ask("When did the Harrowmere mill close?").await;
    assert!(window.text("@turn[data-status=done] @answer").await.contains("closed in 1957"));

    open_settings().await;
    window.click("@searxng-remove").await;
    window.click("@confirm").await;
    window.find("@searxng[data-state=absent]").await;
    assert!(podman.containers().is_empty());
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_pdf_opens_at_its_page_a_download_is_listed_and_a_post_waits_for_the_user() {
    let (site, fact) = (Site::start().await, "The sluice gate was rebuilt in oak in 1911.");
    let survey =
        site.put("/survey.pdf", Page::Raw(200, "application/pdf", pdf(&["Silt lies along the bank.", "", fact])));
    let table = site.put("/levels.csv", Page::Raw(200, "text/csv", "day,metres\n1,4.2\n".into()));
    let model = Model::start([
        calls(&[("fetch_url", json!({ "url": survey })), ("fetch_url", json!({ "url": table }))]),
        call(
            "http_request",
            json!({ "url": site.put("/log", Page::Echo), "method": "POST", "body": "{\"year\": 1911}" }),
        ),
        say(&fact.replace('.', " [1].")),
    ])
    .await;
    let app = App::new().with_settings("api_hosts = [\"127.0.0.1\"]").with_model_at(&model.url);
    let window = Window::open(&app).await;
    window.ask("When was the gate rebuilt? Log it.").await;
    assert!(window.text("@approval[data-code=approval_to_send]").await.contains("{\"year\": 1911}"));
    window.screenshot("approval-to-send").await;
    assert!(site.visits("/log").is_empty());
    window.click("@approve").await;
    window.click("@turn[data-status=done] @citation").await;
    assert_eq!((window.text("@evidence @passage").await.trim(), site.visits("/log").len()), (fact, 1));
    assert_eq!(window.texts("@page-rule").await, ["p. 1", "p. 3"]);
    window.find("@file[data-path='downloads/levels.csv']").await;
    window.screenshot("pdf").await;
}
