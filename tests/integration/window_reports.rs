//! A report is revised and sent, in the real window.

use crate::support::*;

/// What LibreOffice reads in a Word file. It also leaves a PDF beside the screenshots, if those are taken.
async fn in_libre_office(app: &App, name: &str) -> String {
    let ran = app.shell(&format!("soffice --headless --convert-to 'txt:Text (encoded):UTF8' {name}.docx")).await;
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    if let Ok(folder) = std::env::var("FOOTNOTE_TEST_SCREENSHOTS") {
        app.shell(&format!("soffice --headless --convert-to pdf --outdir '{folder}' {name}.docx")).await;
    }
    app.read(&format!("{name}.txt"))
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and LibreOffice; scripts/test runs it"]
async fn a_report_is_revised_edited_reopened_and_sent_in_apa() {
    let (web, model) = (mill_web().await, Model::answering(researcher).await);
    let app = App::with_model(&model).with_search(&web.url);
    let window = Window::open(&app).await;
    window.click("@deep-switch").await;
    window.ask(SUBJECT).await;
    window.type_in("@plan-audience", "The parish council").await;
    window.screenshot("report-plan").await;
    window.click("@plan-start").await;

    window.find("@report-view @revise-section").await;
    window.run("document.querySelectorAll('[data-testid=revise-section]')[2].click()").await;
    window.type_in("@revision-instruction", r#"Write "24,000" for "42,000""#).await;
    window.assert_accessible().await;
    window.screenshot("revise").await;
    window.click("@revision-send").await;
    window.wait_for_text("@revised-count", "2 of 2").await;

    let select = "getSelection().selectAllChildren([...document.querySelectorAll('.answer .sentence')].find(one => one.textContent.includes('closed in 1957')))";
    window.find("[data-revisable]").await;
    window.run(select).await;
    window.find("@revise-selection").await;
    window.screenshot("revise-selection").await;
    window.click("@revise-selection").await;
    window.click("@revision-way label:last-child").await;
    window.find("@revision-text:read-write").await;
    window.retype("@revision-text", "A winter storm had broken its wheel.").await;
    window.click("@revision-send").await;
    window.wait_for_text("@revised-count", "3 of 3").await;
    drop(window);

    let window = Window::open(&app).await;
    window.click("@session").await;
    window.click("@open-report").await;
    window.click("@compare").await;
    window.wait_for_text("@comparison ins", "A winter storm").await;
    window.screenshot("compare").await;
    window.click("@close-dialog").await;
    window.click("@report-view @mark[data-standing=conflict]").await;
    window.find("@sentence-correct").await;
    window.assert_accessible().await;
    window.screenshot("report-marked").await;
    window.click("@close-evidence").await;

    window.click("@export-turn-menu").await;
    window.click("@export-clean").await;
    window.wait_for_text("@export-marked", "did not pass the check").await;
    window.assert_accessible().await;
    window.screenshot("export-clean").await;
    window.click("@clean-docx:enabled").await;
    window.save_as(&app.path("apa.docx")).await;
    let text = in_libre_office(&app, "apa").await;
    for words in ["The end of a tide mill", "24,000", "A winter storm had broken its wheel (", "n.d.", "References"] {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert!(!["✗", "Appendix", "[1]"].iter().any(|sign| text.contains(sign)), "{text}");
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and LibreOffice; scripts/test runs it"]
async fn a_chinese_report_is_sent_in_gb_t_7714() {
    let web = Searx::start_apart(&[
        ("/a", "青溪水磨简史", "青溪水磨始建于1821年，位于云岭县。"),
        ("/b", "云岭县志摘录", "据县志记载，水磨在1976年停用，此后一直荒废。"),
    ])
    .await;
    let app = App::new().with_search(&web.url).with_settings("[interface]\nlanguage = \"zh\"");
    let window = Window::open(&app).await;
    window.click("@deep-switch").await;
    window.ask("青溪水磨始建于哪年？水磨在哪年停用？").await;
    window.click("@plan-start").await;
    window.click(".conversation-header @export-turn-menu").await;
    window.click("@export-clean").await;
    window.wait_for_text("@export-preview", "[EB/OL]").await;
    window.screenshot("export-clean-zh").await;
    window.click("@clean-docx:enabled").await;
    window.save_as(&app.path("gb.docx")).await;
    let text = in_libre_office(&app, "gb").await;
    assert!(["参考文献", "[1]\t青溪水磨简史[EB/OL]", "1976年停用"].iter().all(|words| text.contains(words)), "{text}");
}
