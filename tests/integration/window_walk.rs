//! Every page of the real window at 800 pixels, reached by keyboard, in both languages and both themes.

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

async fn walk(language: &str, theme: &str) {
    let model = Model::start([call("calculate", json!({ "expression": "6*7" })), say("It is 42 [1].")]).await;
    let app = App::with_model(&model).with_settings("[python]\nengine = \"off\"");
    let app = app.with_settings(&format!("[interface]\nlanguage = \"{language}\"\ntheme = \"{theme}\""));
    app.file("notes/mill.md", "The mill closed in 1957.");
    app.json(&["library", "add", "notes"]).await;
    let window = Window::open(&app).await;
    window.xdotool(&["search", "--onlyvisible", "--name", "^Footnote$", "windowsize", "800", "640"]).await;
    window.wait_until("return innerWidth === 800").await;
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
    window.press(&["Escape"]).await;
    window.wait_until("return !document.querySelector('[role=dialog]')").await;
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and xdotool; scripts/test runs it"]
async fn every_page_fits_a_narrow_dark_window_in_english() {
    walk("en", "dark").await;
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and xdotool; scripts/test runs it"]
async fn every_page_fits_a_narrow_light_window_in_chinese() {
    walk("zh", "light").await;
}
