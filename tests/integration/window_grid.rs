//! A project and its grid, in the real window.

use std::time::Duration;

use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn references_become_a_project_whose_grid_is_stopped_resumed_corrected_and_charted() {
    let model = Model::answering(gridder).await.with_delay(Duration::from_millis(700));
    let app = App::new().with_model_at(&model.url);
    trials(&app, 12);
    let window = Window::open(&app).await;
    window.click("@new-project").await;
    window.type_in("@project-name", "Asthma trials").await;
    window.click("@project-save").await;
    window.click("@library-add-files").await;
    window.choose("Open", &app.path("refs.bib")).await;
    window.wait_for_text("@imported-records", "Records added: 12").await;
    window.wait_until("return document.querySelectorAll('.library-list .library-path').length == 10 && !document.querySelector('.library-progress')").await;
    window.screenshot("project").await;
    window.assert_accessible().await;
    window.click("@library-document").await;
    window.click("@record-edit").await;
    window.retype("@record-title", "Trial 01 of salbutamol").await;
    window.screenshot("record").await;
    window.click("@record-save").await;
    window.wait_for_text("@library-document", "salbutamol").await;

    window.click("@new-grid").await;
    for (question, kind) in [("Sample size?", "number"), ("Blinded?", "yes_no"), ("Invent a dose", "text")] {
        window.type_in("[data-first-field]", question).await;
        window.run(&format!("const kind = [...document.querySelectorAll('select')].at(-1); kind.value = '{kind}'; kind.dispatchEvent(new Event('change', {{ bubbles: true }}))")).await;
        window.click("@grid-add").await;
    }
    window.wait_for_text("@grid-estimate", "36 cells").await;
    window.screenshot("grid-dialog").await;
    window.assert_accessible().await;
    window.click("@grid-start").await;
    window.find("[data-state=stated]").await;
    window.click("@stop").await;
    window.find("@grid-resume").await;
    drop(window);

    let window = Window::open(&app).await;
    window.click("@session").await;
    window.find("[data-state=stated]").await;
    window.screenshot("grid-stopped").await;
    window.click("@grid-resume").await;
    window.wait_until("return !document.querySelector('[data-state=unfilled], .composer-stop')").await;
    window.click("[data-cell='1-0']").await;
    window.retype("@cell-value", "300 patients").await;
    window.click("@cell-save").await;
    window.wait_for_text("@cell-card", "Set by you").await;
    window.click("@close-evidence").await;
    window.press(&["End", "Right"]).await;
    window.wait_until("return document.activeElement.dataset.cell == '11-1'").await;
    window.assert_accessible().await;

    window.click("@grid-chart").await;
    window.click(".chart-drawing path[fill='#0072b2' i]").await;
    window.wait_for_text("@evidence", "Trial 02").await;
    window.find("@page-mark").await;
    window.screenshot("grid-chart").await;
}
