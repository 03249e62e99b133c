//! The real window, used as a person would use it.

use fantoccini::key::Key;
use serde_json::json;

use crate::support::*;

const KEY: &str = "sk-window-7f3a9c";
/// Keeps what the timeline said while the turn ran, since a poll could miss a quick step.
const WATCH_TIMELINE: &str = r#"
    window.watched = "";
    new MutationObserver(() => {
        window.watched += document.querySelector("[data-status=running] [data-testid=timeline]")?.textContent ?? "";
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
"#;

async fn save_settings(window: &Window, form: &str) {
    window.click(&format!("@{form}-save")).await;
    window.find(&format!("@{form}-result[data-state=ok]")).await;
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and GNOME Keyring; scripts/test runs it"]
async fn a_new_user_sets_up_asks_opens_a_citation_and_finds_it_all_after_a_restart() {
    let (searx, keychain) = tokio::join!(Searx::start(&TIDE_MILL), Keychain::start());
    let model = Model::start([
        say("OK"),
        call("search_web", json!({ "query": "Harrowmere closed museum", "max_results": 2 })),
        say("The mill closed in 1957, and reopened as a museum in 1984 [1]. \
             The energy in the pond grows with the square of the tidal range [2].\n\n$$E = \\frac{1}{2} \\rho g A h^2$$"),
    ])
    .await
    .requiring(KEY);
    let app = App::new().with_settings("[check]\njudge = false\nrepair = false").with_keychain(&keychain);
    let window = Window::open(&app).await;
    window.screenshot("welcome").await;

    window.click("@open-settings").await;
    window.type_in("@model-url", &model.url).await;
    window.type_in("@model-key", KEY).await;
    window.type_in("@model-name", "scripted").await;
    window.click("@model-test").await;
    assert_eq!(window.text("@model-result:is([data-state=ok], [data-state=failed])").await, "scripted works.");
    save_settings(&window, "model").await;
    window.find("@model-key:placeholder-shown").await;
    window.screenshot("settings").await;
    window.click("@settings-search-tab").await;
    window.type_in("@search-url", &searx.url).await;
    window.click("@search-test").await;
    window.find("@search-result[data-state=ok]").await;
    save_settings(&window, "search").await;
    window.click("@close-settings").await;

    window.run(WATCH_TIMELINE).await;
    window.ask("What became of the Harrowmere tide mill?").await;
    window.find("@turn[data-status=done] @answer .katex").await;
    let watched = window.run("return window.watched").await.to_string();
    assert!(watched.contains("Searching for “Harrowmere closed museum”"), "{watched}");
    assert!(watched.contains("Reading 2 pages"), "{watched}");
    assert_eq!((searx.site.visits("/mill").len(), searx.site.visits("/energy").len()), (1, 1));
    assert_eq!(window.texts("@citation").await, ["1", "2"]);
    let fonts = "return document.fonts.load('1em KaTeX_Main').then(faces => faces.map(face => face.status))";
    assert_eq!(window.run(fonts).await, json!(["loaded"]), "the content security policy lets the fonts in");
    let drawn_live = window.html("@turn").await;

    let passage = "The mill closed in 1957, and reopened as a museum in 1984.";
    window.click("@citation").await;
    assert_eq!(window.text("@evidence @passage").await, passage);
    assert!(window.text("@evidence @claim").await.contains(passage));
    window.screenshot("evidence").await;
    window.assert_accessible().await;

    drop((window, searx));
    let window = Window::open(&app).await;
    window.click("@session").await;
    window.find("@answer .katex").await;
    assert_eq!(without_ids(&window.html("@turn").await), without_ids(&drawn_live));
    window.click("@citation").await;
    assert_eq!(window.text("@evidence @passage").await, passage);
    window.click("@open-settings").await;
    window.wait_for_text("[role=dialog]", "Saved in the system’s keychain").await;
    assert!(!window.html("body").await.contains(KEY));
    drop(window);
    assert!(app.has_stored("Harrowmere") && !app.has_stored(KEY));
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn stop_keeps_the_partial_answer_and_the_next_question_works() {
    let model = Model::start([Turn::Stall("The wheel turned for **about five** "), say("It is a museum.")]).await;
    let app = App::with_model(&model);
    let window = Window::open(&app).await;
    window.ask("How long did the wheel turn?").await;
    window.find("@turn[data-status=running] @answer strong").await;
    window.click("@stop").await;
    assert_eq!(window.text("@turn[data-status=stopped] @answer").await, "The wheel turned for about five");

    window.ask("And now?").await;
    assert_eq!(window.text("@turn[data-status=done] @answer").await, "It is a museum.");
    assert_eq!(app.stored_turns().await[0]["status"], "stopped");
}

#[tokio::test]
#[ignore = "needs Xvfb, WebKitWebDriver and GNOME Keyring; scripts/test runs it"]
async fn a_wrong_key_shows_its_cause_and_retry_works_once_it_is_replaced() {
    let (model, keychain) = (Model::start([say("In 1793.")]).await.requiring(KEY), Keychain::start().await);
    let app = App::with_model(&model).with_keychain(&keychain);
    assert_eq!(app.run_with_input(&["key", "set", "work"], "sk-mistyped-41d2").await.code, 0);
    let window = Window::open(&app).await;
    window.ask("When was it built?").await;
    let problem = window.text("@turn[data-status=failed] @problem[data-code=model_key_rejected]").await;
    assert!(problem.contains("Incorrect API key provided") && !problem.contains("sk-mistyped-41d2"), "{problem}");
    window.screenshot("wrong-key").await;

    window.click("@problem button").await;
    window.type_in("@model-key", KEY).await;
    save_settings(&window, "model").await;
    window.click("@close-settings").await;
    window.click("@retry").await;
    assert_eq!(window.text("@turn[data-status=done] @answer").await, "In 1793.");
    assert_eq!(window.texts("@turn h2").await, ["When was it built?"]);
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn prices_formulas_and_chinese_emphasis_are_told_apart() {
    let answer = [
        "It costs $59 (save $100).",
        r"Inline \(x^2\) and $$y^3$$ inside a line.",
        r"\[z^4\]",
        "$$\\begin{pmatrix} 1 & 2 \\\\\n3 & 4 \\end{pmatrix}$$",
        r"**名称（name）**后文（\(x\)）",
    ];
    let model = Model::start([say(&answer.join("\n\n"))]).await;
    let app = App::with_model(&model);
    let window = Window::open(&app).await;
    window.ask("Show me.").await;
    window.find("@turn[data-status=done] @answer .katex mtable").await;
    window.screenshot("text").await;

    assert_eq!(window.text("@answer p").await, "It costs $59 (save $100).");
    assert_eq!(window.texts("@answer strong").await, ["名称（name）"]);
    let formulas = window.texts("@answer .katex annotation").await;
    let formulas: Vec<String> = formulas.iter().map(|tex| tex.split_whitespace().collect()).collect();
    assert_eq!(formulas, ["x^2", "y^3", "z^4", r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "x"]);
    assert_eq!(window.texts("@answer .katex mtr").await, ["12", "34"]);
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_enter_that_confirms_an_input_method_s_candidate_sends_nothing() {
    let app = App::new();
    let window = Window::open(&app).await;
    window.type_in("@question", "123*").await;
    // WebDriver has no input method, so these are the events that WebKit sends for one.
    let confirm = r#"
        const box = document.querySelector("[data-testid=question]");
        box.dispatchEvent(new CompositionEvent("compositionend", { bubbles: true }));
        box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, bubbles: true }));
    "#;
    window.run(confirm).await;
    window.type_in("@question", &format!("456{}", Key::Enter)).await;
    assert!(window.text("@turn[data-status=done] @answer").await.contains("56088"));
    assert_eq!(window.texts("@turn h2").await, ["123*456"]);
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_window_speaks_the_system_s_language() {
    let app = App::new().with_env("LANG", "zh_CN.UTF-8");
    assert_eq!(Window::open(&app).await.text("h1").await, "有据可查的回答");
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn typing_can_be_undone() {
    let app = App::new();
    let window = Window::open(&app).await;
    window.type_in("@question", "A mistake").await;
    window.find("@send:enabled").await;
    window.type_in("@question", &(Key::Control + "z")).await;
    assert_eq!(window.find("@question").await.prop("value").await.unwrap().unwrap(), "");
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn a_model_s_markup_runs_nothing_and_loads_nothing() {
    let site = Site::start().await;
    let url = site.url("/beacon");
    let answer = [
        format!("<script src=\"{url}\"></script><script>window.ran = true</script>"),
        format!("An <img src=\"{url}\" onerror=\"window.ran = true\"> and ![a picture]({url}) in a line."),
        format!("<iframe src=\"{url}\"></iframe><link rel=\"stylesheet\" href=\"{url}\">"),
        "[A link](javascript:window.ran=true)".into(),
        format!("$$\\includegraphics{{{url}}} \\href{{{url}}}{{x}}$$"),
    ];
    let model = Model::start([say(&answer.join("\n\n"))]).await;
    let app = App::with_model(&model);
    let window = Window::open(&app).await;
    window.ask("Show me.").await;
    window.find("@turn[data-status=done] @answer .katex").await;
    assert!(window.text("@answer").await.contains("in a line."));
    assert!(window.texts("@answer :is(script, img, iframe, link, [href], [src], [onerror])").await.is_empty());

    // The content security policy is the second line, should markup ever get through.
    let load = format!(
        "return new Promise(done => Object.assign(new Image(), {{ onload: done, onerror: done, src: {url:?} }}))
            .then(() => window.ran ?? false)"
    );
    assert_eq!(window.run(&load).await, json!(false));
    assert!(site.visits("/").is_empty());
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn in_a_session_with_a_file_a_made_up_address_is_opened_only_if_the_user_allows_it() {
    let site = Site::start().await;
    let fetch = |path: &str| call("fetch_url", json!({ "url": site.put(path, Page::article("Mill", "It closed.")) }));
    let model = Model::start([say("Noted."), fetch("/denied"), fetch("/allowed"), say("It closed [2].")]).await;
    let app = App::with_model(&model);
    app.file("notes.txt", "The gate code is 4417.");
    app.run(&["ask", "Read this.", "--attach", "notes.txt"]).await;
    let window = Window::open(&app).await;
    window.click("@session").await;
    window.find("@turn").await;

    window.ask("What became of the mill?").await;
    window.click("@deny").await;
    window.find("@step:nth-child(2)").await;
    window.find("@approve").await;
    window.screenshot("approval").await;
    window.click("@approve").await;
    window.find("@turn[data-status=done] @citation[data-source='2']").await;
    assert_eq!((site.visits("/denied").len(), site.visits("/allowed").len()), (0, 1));
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_check_marks_what_the_source_does_not_say_and_keeps_the_first_version() {
    let searx = Searx::start(&TIDE_MILL).await;
    let answer = |closed: u32| {
        format!(
            "The tide mill at Harrowmere was built in 1793 by the miller Agnes Thorne [1]. \
             It closed in {closed}, and reopened as a museum in 1984 [1].\n\n\
             A tide mill stores water behind a dam as the tide rises [2]. \
             Its pond holds 45,000 cubic metres of water at a spring tide [1]. \
             The energy in the pond grows with the square of the tidal range [2]:\n\n\
             $$E = \\tfrac{{1}}{{2}} \\rho g A h^2$$\n\n\
             At Harrowmere the spring tidal range is 4.2 metres."
        )
    };
    let search = call("search_web", json!({ "query": "Harrowmere tide mill closed museum", "max_results": 2 }));
    let model = Model::start([search, say(&answer(1975)), say(&answer(1957))]).await;
    let app = App::new().with_model_at(&model.url).with_search(&searx.url).with_settings("[check]\njudge = false");
    let app = app.with_settings(&format!("[downloads]\nmirror = \"{}\"", searx.site.origin));
    let window = Window::open(&app).await;
    window.ask("What is the Harrowmere tide mill, and how did it work?").await;
    let summary = window.text("@turn[data-status=done] @check-summary").await;
    assert!(summary.contains("2 of 6 sentences found in their sources"), "{summary}");
    window.wait_for_text("@check-unread", "3 sentences match their sources’ words").await;
    window.find("@install-checker").await;
    assert_eq!(window.texts("@answer @citation").await, ["1", "1", "2", "1", "2", "2"]);
    assert_eq!(window.texts("@answer @mark").await.len(), 1);

    window.click("@answer @mark[data-verdict=unsupported]").await;
    assert!(window.text("@evidence @passage").await.starts_with("Its pond holds 42,000 cubic metres"));
    let pointed = window.texts("@evidence @difference").await;
    assert!(["45,000 cubic metres", "42,000 cubic metres"].iter().all(|figure| pointed.contains(&figure.to_string())));
    window.screenshot("check").await;
    window.click("@first-version").await;
    assert!(window.text("@first-answer").await.contains("It closed in 1975"));
    window.screenshot("first-version").await;

    window.click("@open-settings").await;
    window.click("@settings-check-tab").await;
    assert!(window.text("@checker").await.contains("574"));
    window.screenshot("check-settings").await;
    window.click("[role=tabpanel][data-state=active] [role=switch]").await;
    eventually("the switch is saved", || app.read("data/settings.toml").contains("judge = true")).await;
    window.click("@checker button").await;
    window.find("[role=dialog] @problem[data-code=http_status]").await;
}

#[tokio::test]
#[ignore = "needs Xvfb and WebKitWebDriver; scripts/test runs it"]
async fn the_window_names_the_search_providers_beforehand_and_lets_them_be_changed() {
    let site = Site::start().await;
    let app = App::new();
    let addresses = ["tavily", "bing"].map(|name| format!("services.{name}.url = \"{}\"\n", site.origin)).concat();
    app.file("data/settings.toml", format!("search.providers = [\"tavily\", \"bing\"]\n{addresses}"));
    let window = Window::open(&app).await;
    let notice = window.text("@search-notice").await;
    assert!(notice.contains("Tavily") && notice.contains("Bing") && !notice.contains("Baidu"), "{notice}");

    window.click("@open-settings").await;
    window.click("@settings-search-tab").await;
    window.click("@provider[data-provider=bing] @provider-up").await;
    eventually("the order is saved", || app.read("data/settings.toml").contains(r#"["bing", "tavily"]"#)).await;
    window.find("@provider[data-provider=bing] + @provider[data-provider=tavily]").await;
    window.screenshot("providers").await;
    window.click("@provider[data-provider=tavily] @provider-switch:enabled").await;
    eventually("the switch is saved", || app.read("data/settings.toml").contains(r#"["bing"]"#)).await;
    assert!(site.visits("").is_empty());
}

/// React numbers the ids of menus in the order in which they were first drawn.
fn without_ids(html: &str) -> String {
    let mut pieces = html.split(" id=\"radix-");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |all, piece| all + piece.split_once('"').unwrap().1)
}
