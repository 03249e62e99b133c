//! The real window's manners: its menus and keys, its size, its language, and the pages that say how it is doing.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::*;

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and xdotool; scripts/test runs it"]
async fn the_menus_keys_find_and_zoom_and_each_acts_once() {
    let model = Model::start([say("The **mill** stood by the Mill Pond.")]).await;
    let app = App::with_model(&model);
    let window = Window::open(&app).await;
    window.ask("Where?").await;
    window.find("@turn[data-status=done]").await;

    window.press(&["ctrl+f"]).await;
    window.type_in("@find-field", "mill").await;
    window.wait_for_text("@find-count", "1 of 2").await;
    window.press(&["ctrl+g"]).await;
    window.wait_for_text("@find-count", "2 of 2").await;
    window.screenshot("find").await;

    window.press(&["ctrl+equal"]).await;
    window.wait_until("return innerWidth < 1200").await;
    // Through the View menu itself, whose first item hides the sessions.
    window.press(&["alt+v", "Return"]).await;
    window.find(".panes[data-sidebar=rail]").await;
    assert!(app.read("data/settings.toml").contains("zoom = 110"));
    window.press(&["ctrl+slash"]).await;
    window.find("@shortcuts").await;
    window.screenshot("shortcuts").await;
    window.assert_accessible().await;
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver, xdotool and D-Bus; scripts/test runs it"]
async fn a_second_start_ends_at_once_and_the_window_comes_back_at_its_size() {
    let bus = Keychain::start().await;
    let app = App::new().with_keychain(&bus);
    let window = Window::open(&app).await;
    let mut second = Command::new(program("footnote-desktop"));
    let mut second =
        Process::spawn(second.stderr(Stdio::null()).env_clear().envs(&app.env).env("DISPLAY", window.display()));
    eventually("the second one ends", || second.0.try_wait().unwrap().is_some()).await;
    assert!(second.0.wait().unwrap().success());

    window.xdotool(&["search", "--onlyvisible", "--name", "^Footnote$", "windowsize", "900", "640"]).await;
    window.wait_until("return innerWidth === 900").await;
    let height = window.run("return innerHeight").await;
    window.press(&["ctrl+q"]).await;
    eventually("the size is saved", || app.path("data/window.json").exists()).await;
    drop(window);
    Window::open(&app).await.wait_until(&format!("return innerWidth === 900 && innerHeight === {height}")).await;
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn settings_change_the_answers_and_the_looks_and_say_what_works() {
    let model =
        Model::start([call("calculate", json!({ "expression": "6*7" })), say("It is 42 [1]."), say("OK")]).await;
    let app = App::with_model(&model).with_settings("[python]\nengine = \"off\"");
    let window = Window::open(&app).await;
    window.assert_accessible().await;
    window.click("@open-settings").await;
    window.click("@settings-answers-tab").await;
    window.type_in("@instructions", "Be brief.").await;
    window.click("@save-instructions").await;
    window.find("@instructions-result[data-state=ok]").await;
    window.screenshot("settings-answers").await;
    window.click("@close-settings").await;
    window.ask("Six sevens?").await;
    window.find("@turn[data-status=done]").await;
    assert!(model.heard("system")[0].ends_with("Be brief."));

    window.click("@open-settings").await;
    window.click("@settings-activity-tab").await;
    window.find("@activity-tools [data-name=calculate]").await;
    window.find("@activity-models [data-name=scripted]").await;
    window.screenshot("settings-activity").await;
    window.assert_accessible().await;
    window.click("@settings-data-tab").await;
    window.wait_for_text("@storage-total", "B").await;
    window.screenshot("settings-data").await;
    window.click("@settings-web-tab").await;
    window.type_in("@web-mirror", "https://mirror.example").await;
    window.click("@web-save").await;
    window.find("@web-result[data-state=ok]").await;
    assert!(app.read("data/settings.toml").contains("[downloads]\nmirror = \"https://mirror.example\""));
    window.screenshot("settings-web").await;

    window.click("@settings-general-tab").await;
    window.click("@interface-theme-dark").await;
    window.find("html[data-theme=dark]").await;
    window.click("@interface-language-zh").await;
    window.wait_for_text("@settings-general-tab", "通用").await;
    window.screenshot("settings-general").await;
    window.click("@settings-doctor-tab").await;
    // The rows move until the last finding has come.
    window.find("@doctor-summary[data-busy=false]").await;
    window.wait_for_text("@doctor-finding[data-part=model][data-health=ok]", "模型").await;
    window.screenshot("settings-doctor").await;
    window.assert_accessible().await;
    window.click("@doctor-finding[data-part=search] @doctor-fix").await;
    window.find("@settings-search-tab[aria-selected=true]").await;
    window.assert_accessible().await;

    drop(window);
    Window::open(&app).await.find("html[data-theme=dark][lang=zh-CN]").await;
}
