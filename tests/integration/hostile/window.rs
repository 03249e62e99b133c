//! Markup stays text everywhere in the real window.

use serde_json::json;

use super::markup::{marked_up_session, markup};
use super::scene::*;
use crate::support::*;

const SIGN: &str = "<img class=planted";
const LIVE: &str = ".planted, [onerror], [onload], iframe, @answer [href], img[src^=http]";

async fn assert_inert(window: &Window, place: &str) {
    window.wait_for_text(place, SIGN).await;
    assert_eq!(window.texts(LIVE).await, [""; 0], "{place}");
    assert_eq!(window.run("return window.ran ?? 0").await, json!(0), "{place}");
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn markup_runs_nothing_and_loads_nothing_wherever_it_is_shown() {
    let scene = Scene::new().await;
    let turn = marked_up_session(&scene).await;
    scene.app.engine().sessions.rename(session_of(&turn)[1], &markup(&scene)).unwrap();
    let window = Window::open(&scene.app).await;
    assert_inert(&window, "@session").await;
    window.click("@session").await;
    window.find("@answer .katex").await;
    window.find("@chart svg path").await;
    window.find("@figure").await;
    window.run("return document.querySelector('[data-testid=figure]').decode()").await;
    for place in ["@answer", "@answer table", "@chart", "@source"] {
        assert_inert(&window, place).await;
    }
    // None of the answer's links was opened or is even a web address, so none can be clicked.
    assert_eq!(window.texts("@answer [role=link]").await, [""; 0]);
    window.find("@answer @unopened-link").await;

    window.click("@citation").await;
    assert_inert(&window, "@evidence @passage").await;
    window.click("@show-files").await;
    assert_inert(&window, "@file").await;
    window.click("@listed-table @open-table").await;
    assert_inert(&window, "[role=dialog] @table-row").await;

    // The control: as HTML it is found. The content security policy, the second line, still stops it.
    let insert = format!(
        "document.body.insertAdjacentHTML('beforeend', {:?});
        return document.querySelector('.planted').decode().catch(() => window.ran ?? 0)",
        markup(&scene)
    );
    assert_eq!((window.run(&insert).await, window.texts(LIVE).await.len()), (json!(0), 1));
    scene.outside.assert_untouched();
}
