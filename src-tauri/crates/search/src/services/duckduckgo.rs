//! DuckDuckGo's HTML results, which are unofficial, and its Instant Answers, which know only named topics.

use std::time::Duration;

use dom_query::Document;
use footnote_protocol::Result;
use reqwest::RequestBuilder;
use serde_json::Value;

use super::{listed, text};
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const WEB: Service = Service {
    name: "duckduckgo",
    label: "DuckDuckGo",
    home: Some("https://html.duckduckgo.com"),
    // A few quick requests get the address blocked for an hour.
    spacing: Duration::from_secs(2),
    fallback: Some(&INSTANT_ANSWERS),
    request,
    hits,
    ..Service::USUAL
};

pub const INSTANT_ANSWERS: Service = Service {
    name: "duckduckgo",
    label: "DuckDuckGo Instant Answers",
    home: Some("https://api.duckduckgo.com"),
    searches_the_web: false,
    patience: Duration::from_secs(1),
    request: instant_request,
    hits: instant_hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let region = if query.is_chinese { "cn-zh" } else { "wt-wt" };
    let form = [("q", Some(&*query.wording(490))), ("kl", Some(region)), ("df", query.range(["d", "w", "m", "y"]))];
    Ok(client.get("html/")?.query(&form))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let page = Document::from(&*reply.body);
    // The block page comes as 202, and sometimes as 200.
    if reply.status == 202 || page.select("#challenge-form, [class*=anomaly-modal]").exists() {
        return Err(client.blocked());
    }
    let results = page.select("#links .web-result:not(.result--ad)").iter().filter_map(|result| {
        let link = result.select("a.result__a");
        let address = reply.url.join(&link.attr("href")?).ok()?;
        let target = address
            .query_pairs()
            .find(|(name, _)| name == "uddg")
            .map_or(address.to_string(), |(_, target)| target.into());
        Hit::new(&target, &link.text(), &result.select(".result__snippet").text(), None)
    });
    let hits: Vec<Hit> = results.collect();
    let says_none = page.select(".no-results").exists()
        || ["No  results.", "No more results."].iter().any(|words| reply.body.contains(words));
    if reply.status == 200 && (says_none || !hits.is_empty()) {
        Ok(hits)
    } else {
        Err(client.refusal(reply, &Value::Null))
    }
}

fn instant_request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    Ok(client.get("")?.query(&[
        ("q", &*query.wording(490)),
        ("format", "json"),
        ("no_html", "1"),
        ("no_redirect", "1"),
    ]))
}

/// Its related topics lead only to DuckDuckGo's own pages, and are left out.
fn instant_hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    if reply.status != 200 || json.get("Heading").is_none() {
        return Err(client.refusal(reply, &Value::Null));
    }
    let article = Hit::new(text(&json["AbstractURL"]), text(&json["Heading"]), text(&json["AbstractText"]), None);
    Ok(article.into_iter().chain(listed(&json["Results"], ["FirstURL", "Text", "", ""])).collect())
}
