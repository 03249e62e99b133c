//! `browse`, and `fetch_url`'s fall-back to it, with a real Chromium.

use serde_json::json;

use crate::support::*;

/// A page that is empty until `script` has run.
fn shell(script: &str) -> Page {
    Page::html(&format!(
        "<title>Tides</title><noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>\
         <script>{script}</script>"
    ))
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn fetch_url_renders_a_script_shell_though_an_image_never_arrives() {
    let site = Site::start().await;
    site.put("/data", Page::json(json!({ "text": "High water at Harrowmere is at 06:42 on Friday morning." })));
    site.put("/slow.png", Page::NeverAnswers);
    let script = "alert('Hello'); new Image().src = '/slow.png'; \
        setTimeout(() => fetch('/data').then(r => r.json()).then(data => root.innerText = data.text), 700)";
    let arguments = json!({ "url": site.put("/app", shell(script)) });
    let found = App::new().tool("fetch_url", arguments.clone()).await;
    assert!(found["text"].as_str().unwrap().contains("> High water at Harrowmere is at 06:42"), "{found}");

    let without = App::new().with_settings("browser = \"off\"");
    assert_eq!(without.tool("fetch_url", arguments.clone()).await["error"]["code"], "page_needs_scripts");
    assert_eq!(without.tool("browse", arguments.clone()).await["error"]["code"], "unknown_tool");
    let wrong = App::new().with_settings("browser = \"./no-such-browser\"").tool("browse", arguments).await;
    assert!(wrong["error"]["code"] == "browser_failed" && wrong["text"].as_str().unwrap().contains("no-such-browser"));
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn it_types_clicks_goes_on_in_the_same_page_and_takes_a_screenshot() {
    let site = Site::start().await;
    let form = site.put("/form", Page::html("<form action=/found><label>Harbour <input name=q></label></form>"));
    site.put(
        "/found",
        Page::html(
            "<p id=out></p><button onclick='out.append(\" The range is 4.2 metres.\")'>Show more</button>\
             <script>out.append('Tides for ' + new URLSearchParams(location.search).get('q') + ' are semidiurnal all the year round.')</script>",
        ),
    );
    let found = site.url("/found?q=%E9%9D%92%E6%BA%AA%22%29");
    let model = Model::start([
        call("browse", json!({ "url": form, "field": "harbour", "text": "青溪\")" })),
        call("browse", json!({ "url": found, "click": "No such thing" })),
        call("browse", json!({ "url": found, "click": "show more", "screenshot": true })),
        say("The range is 4.2 metres [1]."),
    ])
    .await;
    let app = App::with_model(&model);
    let turn = app.ask("The range?").await;
    let results = model.heard("tool");
    assert!(results[0].contains("Tides for 青溪\") are") && results[0].contains("> button “Show more”"), "{results:?}");
    assert!(results[1].contains("Nothing on the page matches"), "{results:?}");
    assert_eq!(
        (&turn["sentences"][0]["verdict"], site.visits("/found").len()),
        (&json!("supported"), 1),
        "{results:?}"
    );
    assert!(std::fs::read(turn["files"][0].as_str().unwrap()).unwrap().starts_with(b"\x89PNG"));
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn no_request_socket_or_redirect_of_a_page_gets_past_the_guard() {
    let site = Site::start().await;
    let (allowed, private) = (site.origin.replace("http", ""), site.origin.replace("http://127.0.0.1", "://localhost"));
    let tries = |origin: &str, path: &str| {
        format!(
            "fetch('http{origin}/{path}-fetch'); new WebSocket('ws{origin}/{path}-socket'); new Image().src = 'http{origin}/{path}-image';"
        )
    };
    let url = site
        .put("/app", shell(&format!("{}{} root.append('Done')", tries(&private, "secret"), tries(&allowed, "open"))));
    let detour = site.put("/detour", Page::Redirect(format!("http{private}/secret")));
    let app = App::new();
    assert_eq!(app.tool("browse", json!({ "url": url })).await["ok"], true);
    assert_eq!(app.tool("browse", json!({ "url": detour })).await["error"]["code"], "private_address");
    assert_eq!((site.visits("/open-").len(), site.visits("/secret").len()), (3, 0));
}

#[tokio::test]
async fn with_a_private_file_nothing_is_typed_unasked() {
    let site = Site::start().await;
    let model = Model::start([call("browse", json!({ "url": site.url("/form"), "text": "4417" })), say("No.")]).await;
    let app = App::new().with_settings("browser = \"./never-started\"").with_model_at(&model.url);
    app.file("notes.txt", "The gate code is 4417.");
    let ran = app.run(&["ask", &format!("See {}", site.url("/form")), "--attach", "notes.txt", "--json", "-v"]).await;
    assert!(ran.json()["calls"][0]["status"] == "refused" && ran.stderr.contains("Type “4417” into"), "{}", ran.stderr);
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn a_killed_footnote_leaves_no_browser_and_no_profile() {
    let site = Site::start().await;
    let scratch = tempfile::tempdir().unwrap();
    let marker = scratch.path().to_str().unwrap();
    let arguments = json!({ "url": site.put("/busy", shell("while (true) {}")) }).to_string();
    let app = App::new().with_env("TMPDIR", marker);
    let mut footnote = app.spawn(&["tool", "browse", &arguments]);
    eventually("the page is asked for", || !site.visits("/busy").is_empty()).await;
    assert!(!processes_with(marker).is_empty());
    footnote.kill().await.unwrap();
    eventually("the browser is gone", || processes_with(marker).is_empty()).await;
    assert_eq!(std::fs::read_dir(marker).unwrap().count(), 0);
}
