//! Every page of the real window at 800 pixels, reached by keyboard, in both languages and both themes.

use fantoccini::key::Key;
use serde_json::json;

use crate::support::*;

/// Names the controls that stick out of the window or whose words do not fit, and any message that was left unfilled.
const MISFITS: &str = "const root = document.querySelector('[role=dialog]') ?? document.body;
    const shown = [...root.querySelectorAll('button, input, select, textarea')].filter(node => node.offsetWidth > 1);
    const isCut = node => node.tagName === 'BUTTON' && node.scrollWidth > node.clientWidth + 2;
    const misfits = shown.filter(node => node.getBoundingClientRect().right > innerWidth || isCut(node));
    return [...misfits.map(node => node.outerHTML), ...root.innerText.match(/\\{\\$\\w+\\}/g) ?? []];";
const SELECTED_TAB: &str = ".settings-tabs [aria-selected=true]";

async fn inspect(window: &Window, name: &str) {
    window.assert_accessible().await;
    assert_eq!(window.run(MISFITS).await, json!([]), "{name}");
    window.screenshot(name).await;
}

async fn open_narrow(app: App, language: &str, theme: &str) -> (App, Window) {
    let app = app.with_settings(&format!("[interface]\nlanguage = \"{language}\"\ntheme = \"{theme}\""));
    let window = Window::open(&app).await;
    window.xdotool(&["search", "--onlyvisible", "--name", "^Footnote$", "windowsize", "800", "640"]).await;
    window.wait_until("return innerWidth === 800").await;
    window.press(&["shift"]).await;
    (app, window)
}

async fn close_dialog(window: &Window) {
    window.key(Key::Escape).await;
    window.wait_until("return !document.querySelector('[role=dialog]')").await;
}

async fn walk_settings(language: &str, theme: &str) {
    let model = Model::start([call("calculate", json!({ "expression": "6*7" })), say("It is 42 [1].")]).await;
    let app = App::with_model(&model).with_settings("[python]\nengine = \"off\"");
    app.file("notes/mill.md", "The mill closed in 1957.");
    app.json(&["library", "add", "notes"]).await;
    let (_app, window) = open_narrow(app, language, theme).await;
    inspect(&window, &format!("walk-{language}-start")).await;

    window.type_in("@question", "Six sevens?").await;
    window.press(&["Return"]).await;
    window.find("@turn[data-status=done]").await;
    inspect(&window, &format!("walk-{language}-answer")).await;

    window.press(&["ctrl+l"]).await;
    window.find("@library-root").await;
    inspect(&window, &format!("walk-{language}-library")).await;

    window.press(&["ctrl+comma"]).await;
    window.find(&format!("{SELECTED_TAB}:focus")).await;
    window.press(&["Tab"]).await;
    window.find("@settings-more:focus").await;
    window.press(&["Return"]).await;
    window.find(".settings-group:not([hidden])").await;
    window.press(&["Home"]).await;
    for place in 1..=window.texts(".settings-tabs [role=tab]").await.len() {
        window.find(&format!("{SELECTED_TAB}:nth-of-type({place}):focus")).await;
        window.find(".settings-panel:not([hidden]) h3").await;
        inspect(&window, &format!("walk-{language}-settings-{place}")).await;
        window.press(&["Down"]).await;
    }
    close_dialog(&window).await;
}

async fn walk_report(language: &str, theme: &str) {
    let (web, model) = (mill_web().await, Model::answering(researcher).await);
    let (_app, window) = open_narrow(App::with_model(&model).with_search(&web.url), language, theme).await;
    let look = async |name: &str| inspect(&window, &format!("walk-{language}-{name}")).await;
    window.enter("@deep-switch").await;
    window.type_in("@question", &format!("{SUBJECT}{}", Key::Enter)).await;
    window.find("@plan-editor").await;
    look("plan").await;
    window.enter("@plan-start").await;
    window.find("@report-view @revise-section").await;
    look("report").await;

    window.enter("@revise").await;
    window.type_in("@revision-instruction", r#"Write "24,000" for "42,000""#).await;
    look("revise").await;
    window.enter("@revision-send").await;
    window.wait_for_text("@revised-count", "2").await;
    window.enter("@compare").await;
    window.find("@comparison ins").await;
    look("compare").await;
    close_dialog(&window).await;

    window.enter("@report-view @mark").await;
    window.find("@sentence-correct").await;
    look("evidence").await;
    window.enter("@close-evidence").await;

    window.enter("@export-turn-menu").await;
    window.find("@export-clean:focus").await;
    window.key(Key::Enter).await;
    window.find("@clean-docx:enabled").await;
    look("export").await;
    close_dialog(&window).await;
    window.enter("@close-report").await;
    window.find("@open-report").await;
    look("research").await;
}

async fn walk_tables(language: &str, theme: &str) {
    let model = Model::start([
        call("run_sql", json!({ "query": "SELECT team, sum(amount) AS total FROM budget GROUP BY team" })),
        call("make_chart", json!({ "table": "result_1", "kind": "bar", "x": "team", "y": ["total"] })),
        say("Design has $2,100 and Sales has $2,300 [2]."),
    ])
    .await;
    let app = App::with_model(&model);
    app.file(
        "budget.csv",
        "team,amount,due\nDesign,$1200,03/04/2024\nDesign,$900,05/06/2024\nSales,TBD,\nSales,$2300,\n",
    );
    app.json(&["ask", "What does each team have?", "--attach", "budget.csv"]).await;
    let (_app, window) = open_narrow(app, language, theme).await;
    let look = async |name: &str| inspect(&window, &format!("walk-{language}-{name}")).await;
    window.press(&["ctrl+k"]).await;
    window.type_in("@history-search", "team").await;
    window.find("@history-match").await;
    look("history").await;
    window.key(Key::Enter).await;
    window.find("@chart svg path").await;
    window.enter("@chart-data").await;
    window.find("@chart @table-sort").await;
    look("chart").await;
    window.enter("@show-files").await;
    window.find("@listed-table[data-name=budget]").await;
    look("files").await;
    window.enter("@listed-table[data-name=budget] @open-table").await;
    window.enter("[role=dialog] @table-sort").await;
    window.find("[role=dialog] [aria-sort=ascending]").await;
    look("table").await;
}

async fn walk_grid(language: &str, theme: &str) {
    let model = Model::answering(gridder).await;
    let app = App::new().with_model_at(&model.url);
    trials(&app, 4);
    app.json(&["project", "create", "Asthma"]).await;
    app.json(&["project", "add", "Asthma", "refs.bib"]).await;
    let (_app, window) = open_narrow(app, language, theme).await;
    let look = async |name: &str| inspect(&window, &format!("walk-{language}-{name}")).await;

    window.enter("@project").await;
    window.find("@library-document").await;
    look("project").await;
    window.enter("@library-document").await;
    window.enter("@record-edit").await;
    window.find("@record-title").await;
    look("record").await;
    close_dialog(&window).await;
    window.enter("@close-evidence").await;

    window.enter("@new-grid").await;
    window.type_in("[data-first-field]", "Sample size?").await;
    window.find("@grid-start:enabled").await;
    look("grid-questions").await;
    window.enter("@grid-start").await;
    window.wait_until("return document.querySelector('[data-state=stated]') && !document.querySelector('[data-state=unfilled], .composer-stop')? true : false").await;
    look("grid").await;
    window.enter("[data-cell]").await;
    window.find("@cell-card").await;
    look("cell").await;
}

macro_rules! walks {
    ($($test:ident: $walk:ident,)*) => {$(
        #[tokio::test]
        #[ignore = "needs Xvfb, WebKitWebDriver and xdotool; scripts/test runs it"]
        async fn $test() {
            $walk("en", "dark").await;
            $walk("zh", "light").await;
        }
    )*};
}

walks! {
    the_first_screen_an_answer_the_library_and_the_settings_fit: walk_settings,
    a_plan_a_report_its_revision_and_its_export_fit: walk_report,
    the_history_a_chart_the_files_and_a_table_fit: walk_tables,
    a_project_a_record_and_a_grid_fit: walk_grid,
}
