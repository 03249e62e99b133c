//! Deep research and the check of a draft, in the real window.

use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_plan_is_edited_and_the_report_shows_a_contradiction_and_counts_copies_once() {
    let (web, model) = (mill_web().await, Model::answering(researcher).await);
    let app = App::with_model(&model).with_search(&web.url);
    let window = Window::open(&app).await;
    window.click("@deep-switch").await;
    window.ask(SUBJECT).await;
    window.click("@plan-editor li:nth-child(3) @plan-remove").await;
    window.click("@plan-add").await;
    window.type_in("@plan-editor li:nth-child(3) @plan-question", "Who painted the weathervane?").await;
    window.screenshot("plan").await;
    assert_eq!(model.requests().len(), 1);
    window.click("@plan-start").await;

    window.find("@report-view @outline").await;
    let report = window.text("@report-view").await;
    assert!(
        report.contains("Where the sources disagree") && report.contains("weathervane") && !report.contains("ferry"),
        "{report}"
    );
    assert!(window.text("@report-view @finding-conflict").await.contains("1962"));
    assert!(window.text("@report-view @finding[data-independent='1'] @finding-copies").await.contains('3'));
    window.screenshot("report").await;
    window.run("document.querySelector('[data-testid=report-view] [data-testid=finding]').scrollIntoView()").await;
    window.screenshot("report-findings").await;
    window.click("@export-turn-menu").await;
    window.click("@export-html").await;
    let page = String::from_utf8(window.save_as(&app.path("report.html")).await).unwrap();
    assert!(page.contains("Where the sources disagree") && page.contains("1962"));
    window.click("@close-report").await;
    window.screenshot("research").await;
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_pasted_draft_shows_its_queries_and_comes_back_marked() {
    let web = Searx::start(&TIDE_MILL).await;
    let app = App::new().with_search(&web.url);
    let window = Window::open(&app).await;
    window.click("@draft-switch").await;
    window.ask("A chain ferry crosses the river Ember every twenty minutes. At Harrowmere the spring tidal range is 7.5 metres. Otters were seen breeding under the quay in 2019.").await;
    assert!(window.text("@approval[data-code=approval_to_search]").await.contains("chain ferry crosses"));
    window.screenshot("draft-queries").await;
    assert!(web.site.visits("").is_empty());
    window.click("@approve").await;
    window.find("@turn[data-status=done] @draft-counts").await;
    assert_eq!(window.texts("@turn .sentence[data-standing]").await.len(), 2);
    window.screenshot("draft").await;
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_research_is_steered_stopped_and_resumed() {
    let stalling = |request: &serde_json::Value| {
        if PLAN[1..].iter().any(|question| asked(request).ends_with(question)) {
            Turn::Stall("Hm")
        } else {
            researcher(request)
        }
    };
    let (web, model) = (mill_web().await, Model::answering(stalling).await);
    let app = App::with_model(&model).with_search(&web.url);
    let window = Window::open(&app).await;
    window.click("@deep-switch").await;
    window.ask(SUBJECT).await;
    window.click("@plan-start").await;
    window.find("@branch[data-status=done]").await;
    window.type_in("@instruction", "Keep it short.").await;
    window.click("@instruction-send").await;
    window.wait_for_text("@instructions", "Keep it short.").await;
    window.click("@branch[data-status=running] @branch-drop").await;
    window.find("@branch[data-status=dropped]").await;
    window.screenshot("steering").await;

    window.click("@stop").await;
    window.click("@resume").await;
    window.find("@branch[data-status=running]").await;
    window.click("@write-now").await;
    let report = window.text("@report-view").await;
    assert!(report.contains("1957") && report.contains(PLAN[2]) && !report.contains(PLAN[1]), "{report}");
    assert!(model.heard("user")[0].contains("The user adds: Keep it short."));
}
