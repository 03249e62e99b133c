//! Finding, changing and keeping sessions in the real window.

use fantoccini::key::Key;
use serde_json::json;

use crate::support::*;

const HIGHLIGHTS_THE_WORD: &str = "return [...CSS.highlights.values()].flatMap(ranges => [...ranges])
    .some(range => range.startContainer.textContent.slice(range.startOffset).startsWith('season'))";

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_search_of_the_history_opens_at_the_answer_or_the_passage() {
    let site = Site::start().await;
    let url =
        site.put("/qingxi", Page::article("青溪水磨", "青溪水磨始建于1821年。\n\n磨坊旁有一座石桥，桥长十二米。"));
    let model = Model::start([
        call("fetch_url", json!({ "url": url })),
        say("青溪水磨始建于1821年[1]。"),
        say("Its wheel is of **seasoned oak**."),
        say("Twice a day."),
    ])
    .await;
    let app = App::with_model(&model);
    app.follow_up(&app.ask("水磨是哪年建的？").await, "What is its wheel made of?").await;
    app.ask("How often does the tide turn?").await;

    let window = Window::open(&app).await;
    window.type_in("@history-search", "SEASON").await;
    assert_eq!(window.text("@history-match mark").await, "seasoned");
    assert_eq!(window.texts("@history-result").await.len(), 1);
    window.click("@history-match").await;
    window.wait_for_text("@answer", "seasoned oak").await;
    window.wait_until(HIGHLIGHTS_THE_WORD).await;
    window.screenshot("history-answer").await;

    window.type_in("@history-search", &format!("{}石桥", Key::Escape)).await;
    window.wait_for_text("@history-match mark", "石桥").await;
    window.click("@history-match").await;
    assert_eq!(window.text("@evidence @passage").await, "石桥");
    window.screenshot("history-source").await;
    window.assert_accessible().await;
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_session_is_renamed_pinned_exported_and_deleted_from_the_list() {
    let app = App::new();
    app.ask("3 mph to m/s").await;
    app.ask("1793 + 164").await;
    let window = Window::open(&app).await;
    let choose = async |row: usize, item: &str| {
        window.find("@session-menu").await;
        window.run(&format!("document.querySelectorAll('[data-testid=session-menu]')[{row}].click()")).await;
        window.click(item).await;
    };
    choose(1, "@session-rename").await;
    window.retype("@session-title-field", &format!("Walking pace{}", Key::Enter)).await;
    window.wait_for_text("@session", "Walking pace").await;
    choose(1, "@session-pin").await;
    window.wait_until("return document.querySelector('[data-testid=session]').textContent.includes('Walking')").await;

    choose(0, "@session-export").await;
    window.screenshot("session-menu").await;
    window.assert_accessible().await;
    window.click("@export-md").await;
    assert!(String::from_utf8(window.save_as(&app.path("pace.md")).await).unwrap().contains("1.34112"));

    choose(0, "@session-delete").await;
    window.find("@undo-delete").await;
    window.screenshot("undo").await;
    window.click("@undo-delete").await;
    window.wait_for_text("@session", "Walking pace").await;
    assert!(app.has_stored("1.34112"));
    choose(0, "@session-delete").await;
    window.run("document.activeElement.blur()").await;
    eventually("the deletion is final", || !app.has_stored("1.34112")).await;
    assert_eq!(window.texts("@session").await, ["1793 + 164"]);
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_question_is_edited_while_another_session_runs_and_a_draft_survives_a_restart() {
    let model = Model::start([Turn::Stall("The tide turns "), say("In 1793."), say("In 1957.")]).await;
    let app = App::with_model(&model);
    let window = Window::open(&app).await;
    window.ask("How do tides work?").await;
    window.wait_for_text("@answer", "The tide turns").await;
    window.click("@new-session").await;
    window.ask("When was it built?").await;
    window.wait_for_text("@turn[data-status=done] @answer", "In 1793.").await;

    window.click("@edit-question").await;
    window.retype("@edit-question-field", "When did it close?").await;
    window.screenshot("editing").await;
    window.click("@edit-question-send").await;
    window.wait_for_text("@turn[data-status=done] @answer", "In 1957.").await;
    window.click("@version-previous").await;
    window.wait_for_text("@answer", "In 1793.").await;
    assert_eq!(window.texts("@turn h2").await, ["When was it built?"]);
    window.find("@session[data-state=running]").await;
    window.type_in("@question", "And who ran it, 谁？").await;
    eventually("the draft is kept", || app.has_stored("谁？")).await;
    window.screenshot("versions").await;

    drop(window);
    let window = Window::open(&app).await;
    window.click("@session").await;
    window.wait_for_text("@answer", "In 1793.").await;
    assert_eq!(window.find("@question").await.prop("value").await.unwrap().unwrap(), "And who ran it, 谁？");
    window.click("@version-next").await;
    window.wait_for_text("@answer", "In 1957.").await;
}
