//! Many providers behind one `search_web`, and the catalogues. Each service here is scripted on loopback.

use serde_json::{Value, json};

use crate::support::*;

/// One site plays every service, each under its own name, and hosts the pages.
struct Web(Site);

impl Web {
    async fn start() -> Self {
        Self(Site::start().await)
    }

    fn app(&self, providers: &[&str]) -> App {
        let app = App::new();
        let choice = if providers.is_empty() { String::new() } else { format!("search.providers = {providers:?}\n") };
        let services = [
            "searxng",
            "brave",
            "metaso",
            "bocha",
            "tavily",
            "duckduckgo",
            "bing",
            "baidu",
            "wikipedia",
            "hn",
            "arxiv",
            "openalex",
        ];
        let addresses = services.map(|name| format!("services.{name}.url = \"{}/{name}\"\n", self.0.origin));
        // A new install has no SearXNG.
        let addresses = addresses[usize::from(providers.is_empty())..].concat();
        app.file("data/settings.toml", format!("{choice}{addresses}[web]\nallow_hosts = [\"127.0.0.1\"]\n"));
        app
    }

    /// In the shape that SearXNG and Tavily share.
    fn results(&self, names: &[&str]) -> Page {
        let hit = |name: &&str| {
            let url = self.0.put(&format!("/pages/{name}"), Page::article(name, "The mill closed in 1957."));
            json!({ "url": url, "title": name, "content": "About the mill." })
        };
        Page::json(json!({ "results": names.iter().map(hit).collect::<Value>() }))
    }

    fn asked(&self, service: &str) -> usize {
        self.0.visits(&format!("/{service}/")).len()
    }
}

async fn search(app: &App, query: &str) -> (Value, String) {
    let ran = app.run(&["tool", "search_web", &json!({ "query": query }).to_string(), "--json", "-v"]).await;
    (ran.json(), ran.stderr)
}

fn titles(found: &Value) -> Vec<&str> {
    found["sources"].as_array().unwrap().iter().map(|source| source["title"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_new_install_says_once_who_sees_its_queries_and_searches_with_no_key() {
    let web = Web::start().await;
    web.0.put("/tavily/search", web.results(&["a", "b", "c"]));
    let app = web.app(&[]);
    assert_eq!(app.run(&["ask", "6*7", "--offline"]).await.stderr, "");
    let ran = app.run(&["ask", "When did the mill close?"]).await;
    assert!(
        ran.stderr.starts_with("Search queries may go to: Tavily, DuckDuckGo, Bing, Baidu, Wikipedia."),
        "{}",
        ran.stderr
    );
    assert!(ran.stdout.contains("> The mill closed in 1957. [1]"));
    assert_eq!((web.0.visits("/tavily/"), web.asked("duckduckgo"), web.asked("brave")), (vec![String::new()], 0, 0));
    assert_eq!(app.run(&["ask", "When did the mill close?"]).await.stderr, "");
    assert_eq!(web.asked("tavily"), 1, "the cache outlives the process");
}

#[tokio::test]
async fn a_blocked_provider_brings_in_the_next_and_only_the_timeline_tells() {
    let web = Web::start().await;
    web.0.put("/searxng/search", Page::json(json!({ "results": [], "unresponsive_engines": [["brave", "CAPTCHA"]] })));
    web.0.put("/tavily/search", web.results(&["a", "b", "c"]));
    let (found, timeline) = search(&web.app(&["searxng", "tavily"]), "mill").await;
    assert_eq!(titles(&found), ["a", "b", "c"]);
    assert!(
        timeline.contains("blocked: none of SearXNG’s engines answered (brave: CAPTCHA)")
            && timeline.contains("Tavily gave 3 results")
    );
    assert!(!["SearXNG", "Tavily"].iter().any(|name| found["text"].as_str().unwrap().contains(name)));
}

#[tokio::test]
async fn a_provider_that_hangs_is_overtaken_and_then_passed_over() {
    let web = Web::start().await;
    web.0.put("/bing/search", Page::NeverAnswers);
    web.0.put("/searxng/search", web.results(&["a", "b", "c"]));
    let app = web.app(&["bing", "searxng"]);
    for (query, told) in
        [("mill one", "Bing is slow"), ("mill two", "Bing is slow"), ("mill three", "Skipped after recent errors")]
    {
        let (found, timeline) = search(&app, query).await;
        assert!(titles(&found).len() == 3 && timeline.contains(told), "{timeline}");
    }
    assert_eq!(web.asked("bing"), 2);
}

#[tokio::test]
async fn few_hits_are_topped_up_and_merged_but_never_from_paid_quota() {
    let web = Web::start().await;
    web.0.put("/searxng/search", web.results(&["a", "b"]));
    web.0.put("/tavily/search", web.results(&["b", "c"]));
    let app = web.app(&["searxng", "brave", "tavily"]).with_env("FOOTNOTE_KEY_BRAVE", "k-paid");
    assert_eq!(titles(&search(&app, "mill").await.0), ["b", "a", "c"]);
    assert_eq!(web.asked("brave"), 0);
}

#[tokio::test]
async fn after_the_keyless_limit_a_new_key_is_used_at_once() {
    let web = Web::start().await;
    web.0.put(
        "/tavily/search",
        Page::Raw(429, "application/json", r#"{"error": {"retry_after_seconds": 3600}}"#.into()),
    );
    web.0.put("/searxng/search", web.results(&["a", "b", "c"]));
    let app = web.app(&["tavily", "searxng"]);
    search(&app, "mill one").await;
    search(&app, "mill two").await;
    web.0.put("/tavily/search", web.results(&["d", "e", "f"]));
    let app = app.with_env("FOOTNOTE_KEY_TAVILY", "tvly-new");
    assert_eq!(titles(&search(&app, "mill three").await.0), ["d", "e", "f"]);
    assert_eq!(web.0.visits("/tavily/"), ["", "Bearer tvly-new"]);
    assert!(!app.has_stored("tvly-new"));
}

#[tokio::test]
async fn nothing_found_blocked_and_unreadable_reach_the_model_as_three_things() {
    let web = Web::start().await;
    let outcome = async |page: Page| {
        web.0.put("/tavily/search", page.clone());
        web.0.put("/baidu/s", page);
        web.0.put("/wikipedia/w/api.php", Page::json(json!({ "query": { "search": [] } })));
        search(&web.app(&["tavily", "baidu", "wikipedia"]), "mill").await.0
    };
    assert!(
        outcome(Page::json(json!({ "results": [] }))).await["text"].as_str().unwrap().starts_with("Nothing was found")
    );
    assert_eq!(outcome(Page::Raw(429, "text/plain", "Slow down".into())).await["error"]["code"], "search_all_blocked");
    assert_eq!(outcome(Page::html("<h1>Welcome to the hotel</h1>")).await["error"]["code"], "search_all_unreadable");
}

#[tokio::test]
async fn unrelated_hits_and_excluded_sites_are_neither_shown_nor_opened() {
    let web = Web::start().await;
    let (good, offer) =
        (web.0.put("/good", Page::article("Good", "The mill.")), web.0.put("/offer", Page::article("Offer", "Buy.")));
    let blocked = good.replace("127.0.0.1", "localhost");
    let hits = json!([{ "url": offer, "title": "Cheap shoes" }, { "url": blocked, "title": "Mills" }, { "url": good, "title": "Mills" }]);
    web.0.put("/searxng/search", Page::json(json!({ "results": hits })));
    for rule in ["block_sites = [\"localhost\"]", "only_sites = [\"127.0.0.1\"]"] {
        let app = web.app(&["searxng", "hn"]).with_settings(rule);
        assert_eq!(titles(&search(&app, "mill").await.0), ["Good"]);
        assert_eq!(app.tool("fetch_url", json!({ "url": blocked })).await["error"]["code"], "site_excluded");
        assert_eq!(app.json(&["tools"]).await.to_string().contains("search_hn"), rule.starts_with("block"));
    }
    assert!(web.0.visits("/offer").is_empty());
}

#[tokio::test]
async fn wikipedia_is_given_the_user_s_contact() {
    let web = Web::start().await;
    web.0.put("/wikipedia/w/api.php", Page::json(json!({ "query": { "search": [] } })));
    let app = web.app(&["wikipedia"]);
    app.file(
        "data/settings.toml",
        format!("services.wikipedia.user = \"me@mills.example\"\n{}", app.read("data/settings.toml")),
    );
    search(&app, "mill").await;
    assert!(web.0.headers("/wikipedia/", "user-agent")[0].ends_with(" (me@mills.example)"));
}

#[tokio::test]
async fn papers_keep_authors_year_and_doi_though_one_catalogue_is_down() {
    let web = Web::start().await;
    let work = json!({
        "title": "Tide mills", "doi": "https://doi.org/10.1000/mill", "publication_year": 2021,
        "authorships": [{ "author": { "display_name": "A. Thorne" } }], "abstract_inverted_index": { "turn.": [1], "Wheels": [0] },
    });
    web.0.put("/openalex/works", Page::json(json!({ "results": [work] })));
    let found = web.app(&[]).tool("search_papers", json!({ "query": "The tide of mills" })).await;
    assert!(
        found["text"].as_str().unwrap().ends_with("> A. Thorne (2021). Tide mills. DOI 10.1000/mill. Wheels turn."),
        "{found}"
    );
    assert_eq!(web.0.visits("=all%3Atide+AND+all%3Amills&").len(), 1);
}

#[tokio::test]
async fn stories_and_feed_entries_become_sources() {
    let web = Web::start().await;
    web.0.put(
        "/hn/api/v1/search",
        Page::json(json!({ "hits": [{ "objectID": "7", "title": "A mill in Rust", "points": 12 }] })),
    );
    let app = web.app(&[]);
    let found = app.tool("search_hn", json!({ "query": "mill" })).await;
    assert_eq!(found["sources"][0]["url"], "https://news.ycombinator.com/item?id=7");

    let items = "<item><title>Wheel mended</title></item><item><title>Pond dredged</title></item><item><title>Old news</title></item>";
    let feed = format!("<rss version=\"2.0\"><channel><title>Mill</title>{items}</channel></rss>");
    let url = web.0.put("/feed", Page::Raw(200, "application/rss+xml", feed.into()));
    assert_eq!(
        titles(&app.tool("fetch_rss", json!({ "url": url, "max_results": 2 })).await),
        ["Wheel mended", "Pond dredged"]
    );
    let page = web.0.put("/page", Page::article("Mill", "No feed."));
    assert_eq!(app.tool("fetch_rss", json!({ "url": page })).await["error"]["code"], "not_a_feed");
}

#[tokio::test]
async fn with_one_s_own_searxng_no_other_service_is_asked_even_when_it_fails() {
    let web = Web::start().await;
    let app = web.app(&["searxng"]);
    app.file("data/settings.toml", app.read("data/settings.toml").replace("search.providers", "# search.providers"));
    for tool in ["search_web", "search_papers", "search_hn"] {
        assert_eq!(app.tool(tool, json!({ "query": "mill" })).await["ok"], false);
    }
    assert!(!web.0.visits("/searxng").is_empty() && web.0.visits("").len() == web.0.visits("/searxng").len());
}

#[tokio::test]
async fn a_first_run_is_answered_though_duckduckgo_refuses_and_it_is_not_asked_again() {
    let web = Web::start().await;
    web.0.put("/tavily/search", Page::Raw(429, "application/json", "{}".into()));
    web.0.put("/duckduckgo/html/", Page::Raw(202, "text/html", "<html></html>".into()));
    let hit = |name| {
        let url = web.0.put(&format!("/pages/{name}"), Page::article(name, "The mill closed in 1957."));
        json!({ "url": url, "title": name, "abs": "About the mill." })
    };
    web.0.put("/baidu/s", Page::json(json!({ "feed": { "entry": (["a", "b", "c"].map(hit)) } })));
    let app = web.app(&[]);
    for question in ["When did the mill close?", "Has the mill closed?"] {
        assert!(app.run(&["ask", question]).await.stdout.contains("> The mill closed in 1957. [1]"));
    }
    let agents = web.0.headers("/duckduckgo/html/", "user-agent");
    assert!(agents.len() == 1 && agents[0].starts_with("Footnote/"), "{agents:?}");
}
