//! The replies of Metaso, Bocha and Baidu here are written from their reported contracts; there is no recording of them.

use footnote_protocol::Result;
use url::Url;

use super::*;
use crate::client::Reply;
use crate::{Client, Query, TimeRange};

fn client(service: &'static Service) -> Client {
    let address = service.home.is_none().then(|| "https://s.example/sub/search?q=old".into());
    let key = (service.key == footnote_protocol::window::KeyUse::Required).then(|| "k-secret".into());
    Client { service, net: Default::default(), address, key, user: None }
}

fn read(service: &'static Service, status: u16, location: Option<&str>, body: &str) -> Result<Vec<Hit>> {
    let client = client(service);
    let url = (service.request)(&client, &Query::default()).unwrap().build().unwrap().url().clone();
    (service.hits)(
        &client,
        &Reply { status, url, location: location.map(|target| Url::parse(target).unwrap()), body: body.into() },
    )
}

/// The number of hits, or the problem's code.
fn outcome(result: &Result<Vec<Hit>>) -> String {
    result.as_ref().map_or_else(|problem| problem.code().into(), |hits| hits.len().to_string())
}

#[test]
fn nothing_found_blocked_and_unreadable_stay_distinct() {
    let cases: &[(&'static Service, u16, &str, &str)] = &[
        (&searxng::SEARXNG, 200, r#"{"results": [{"url": null}], "unresponsive_engines": []}"#, "0"),
        (
            &searxng::SEARXNG,
            200,
            r#"{"results": [], "unresponsive_engines": [["brave", "CAPTCHA"]]}"#,
            "search_blocked",
        ),
        (&searxng::SEARXNG, 403, "<title>403 Forbidden</title>", "search_json_off"),
        (&searxng::SEARXNG, 429, "Too Many Requests", "search_limited"),
        (&searxng::SEARXNG, 401, "", "search_login"),
        (&searxng::SEARXNG, 200, "<h1>SearXNG</h1><input type=\"password\">", "search_login"),
        (&searxng::SEARXNG, 200, "<h1>My blog</h1>", "search_wrong_address"),
        (&searxng::SEARXNG, 500, r#"{"error": "search error"}"#, "search_failed"),
        (&duckduckgo::WEB, 200, "<div id=links><div>No  results.</div></div>", "0"),
        (&duckduckgo::WEB, 200, "<form id=challenge-form></form>", "search_service_blocked"),
        (&duckduckgo::WEB, 200, "<h1>Sign in to this network</h1>", "search_service_unreadable"),
        (
            &duckduckgo::WEB,
            200,
            "<div id=links><div class='web-result result--ad'><a class=result__a href=//ad.example>A</a></div><div class=web-result><a class=result__a href=https://a.example>B</a></div></div>",
            "1",
        ),
        (&tavily::TAVILY, 429, r#"{"error": {"code": "x", "retry_after_seconds": 60}}"#, "search_service_blocked"),
        (&tavily::TAVILY, 432, "{}", "search_quota_spent"),
        (&brave::BRAVE, 200, r#"{"type": "search"}"#, "0"),
        (&brave::BRAVE, 422, r#"{"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}"#, "search_key_rejected"),
        (&brave::BRAVE, 429, r#"{"error": {"code": "QUOTA_LIMITED"}}"#, "search_quota_spent"),
        (&metaso::METASO, 200, r#"{"webpages": [{"link": "https://a.example", "title": "甲", "summary": "乙"}]}"#, "1"),
        (&metaso::METASO, 200, r#"{"errCode": 2005, "errMsg": "API密钥无效"}"#, "search_key_rejected"),
        (&metaso::METASO, 200, r#"{"code": 3003, "message": "…"}"#, "search_quota_spent"),
        (
            &bocha::BOCHA,
            200,
            r#"{"code": 200, "data": {"webPages": {"value": [{"name": "甲", "url": "https://a.example"}]}}}"#,
            "1",
        ),
        (&bocha::BOCHA, 200, r#"{"code": 200, "data": {"webPages": null}}"#, "0"),
        (&bocha::BOCHA, 403, r#"{"code": "403", "message": "…"}"#, "search_quota_spent"),
        (
            &baidu::BAIDU,
            200,
            "{\"feed\": {\"entry\": [{\"title\": \"甲\u{1}\", \"url\": \"https://a.example\", \"time\": 1700000000}, {}]}}",
            "1",
        ),
        (&baidu::BAIDU, 200, r#"{"antiFlag": 1}"#, "search_service_blocked"),
        (&bing::BING, 200, "<ol id=b_results><li class=b_no></ol>", "0"),
        (&OPENALEX, 429, "{}", "search_wants_key"),
        (&OPENALEX, 503, "", "search_wants_key"),
        (&bing::BING, 200, "<div id=captcha>", "search_service_blocked"),
    ];
    for (service, status, body, expected) in cases {
        assert_eq!(outcome(&read(service, *status, None, body)), *expected, "{} {body}", service.label);
    }
    let redirects = [
        ("https://s.example/sub/", "search_limited"),
        ("https://login.example/", "search_login"),
        ("https://other.example/search", "search_wrong_address"),
    ];
    for (target, expected) in redirects {
        assert_eq!(outcome(&read(&searxng::SEARXNG, 302, Some(target), "")), expected);
    }
}

#[test]
fn a_key_quoted_in_an_error_is_removed() {
    let problem = read(&bocha::BOCHA, 400, None, r#"{"code": "400", "message": "Bad k-secret"}"#).unwrap_err();
    assert!(problem.to_string().ends_with("Bad [key]"));
}

#[test]
fn a_query_gives_no_commands_and_keeps_its_language_site_and_time() {
    let query = Query {
        text: "!!g 水磨 :en <3".into(),
        sites: vec!["a.example".into(), "b.example".into()],
        time_range: Some(TimeRange::Week),
        is_chinese: true,
    };
    let address = |service: &'static Service| {
        (service.request)(&client(service), &query).unwrap().build().unwrap().url().to_string()
    };
    let words = "g+%E6%B0%B4%E7%A3%A8+en+3+site%3Aa.example+OR+site%3Ab.example";
    assert_eq!(
        address(&searxng::SEARXNG),
        format!("https://s.example/sub/search?q={words}&format=json&timeout_limit=8&time_range=week")
    );
    assert_eq!(address(&duckduckgo::WEB), format!("https://html.duckduckgo.com/html/?q={words}&kl=cn-zh&df=w"));
    assert!(address(&brave::BRAVE).ends_with("&search_lang=zh-hans&freshness=pw"));
    assert!(address(&wikipedia::WIKIPEDIA).starts_with("https://zh.wikipedia.org/w/api.php?"));
}

#[test]
#[ignore = "needs ../shared; scripts/test runs it where that is present"]
fn with_shared_every_recorded_reply_parses() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/services/recorded");
    // The last column is an outcome, or a part of the first hit.
    let cases: &[(&'static Service, &str, u16, &str)] = &[
        (&searxng::SEARXNG, "searxng/search-2024.json", 200, "Python"),
        (&duckduckgo::WEB, "duckduckgo/html-results.html", 200, "10"),
        (&duckduckgo::WEB, "duckduckgo/anomaly-abridged.html", 202, "search_service_blocked"),
        (&duckduckgo::INSTANT_ANSWERS, "duckduckgo/instant-article.json", 200, "wikipedia.org/wiki/"),
        (&duckduckgo::INSTANT_ANSWERS, "duckduckgo/instant-disambiguation.json", 200, "wikipedia.org/wiki/"),
        (&duckduckgo::INSTANT_ANSWERS, "duckduckgo/instant-empty.json", 200, "0"),
        (&bing::BING, "bing/results-fragment.html", 200, "10"),
        (&bing::BING, "bing/results-fragment.html", 200, "https://www.w3schools.com/Js/"),
        (
            &wikipedia::WIKIPEDIA,
            "wikipedia/search.json",
            200,
            "https://en.wikipedia.org/wiki/Python_(programming_language) ",
        ),
        (&wikipedia::WIKIPEDIA, "wikipedia/error-in-200.json", 200, "search_service_unreadable"),
        (&tavily::TAVILY, "tavily/search.json", 200, "Pydantic"),
        (&tavily::TAVILY, "tavily/search-include-domains.json", 200, "https://"),
        (&brave::BRAVE, "brave/web-search.json", 200, "home of the Python Programming"),
        (&HACKER_NEWS, "hacker-news/search-comments.json", 200, "left/right check"),
        (&ARXIV, "arxiv/search.xml", 200, "10"),
        (&ARXIV, "arxiv/old-style-id.xml", 200, "Andrew Gould, Susan Dorsher, B. Scott Gaudi, Andrzej Udalski (2006)."),
        (&ARXIV, "arxiv/empty.xml", 200, "0"),
        (&ARXIV, "arxiv/error-400.xml", 400, "search_service_unreadable"),
        (&OPENALEX, "openalex/works-search.json", 200, ". DOI 10."),
    ];
    for (service, file, status, expected) in cases {
        let result = read(service, *status, None, &std::fs::read_to_string(folder.join(file)).unwrap());
        let hits = result.clone().unwrap_or_default();
        let first = hits.first().map(|hit| format!("{} {} {}", hit.url, hit.title, hit.snippet)).unwrap_or_default();
        assert!(
            outcome(&result) == *expected || expected.len() > 2 && first.contains(expected),
            "{file}: {} {first}",
            outcome(&result)
        );
        assert!(hits.iter().all(|hit| !hit.title.is_empty() && !hit.url.as_str().contains("uddg=")), "{file}");
    }
}
