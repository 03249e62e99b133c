//! Bing's HTML results: unofficial, but reachable from mainland China. It has no time filter without scripts, and may
//! answer with hits for some other query, which the merge then drops.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use dom_query::Document;
use footnote_protocol::Result;
use reqwest::RequestBuilder;
use serde_json::Value;
use url::Url;

use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const BING: Service = Service {
    name: "bing",
    label: "Bing",
    home: Some("https://www.bing.com"),
    spacing: Duration::from_secs(1),
    request,
    hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let market = if query.is_chinese { "zh-CN" } else { "en-US" };
    Ok(client
        .get("search")?
        .query(&[("q", &*query.wording(400)), ("mkt", market), ("adlt", "moderate")])
        .header("accept-language", market))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let page = Document::from(&*reply.body);
    if reply.status != 200 || !page.select("#b_results").exists() {
        return Err(if reply.body.to_lowercase().contains("captcha") {
            client.blocked()
        } else {
            client.refusal(reply, &Value::Null)
        });
    }
    page.select(".algoSlug_icon").remove();
    let results = page.select("#b_results > li.b_algo").iter().filter_map(|result| {
        let link = result.select_single("h2 a");
        let address = reply.url.join(&link.attr("href")?).ok()?;
        Hit::new(&unwrapped(&address).unwrap_or(address.into()), &link.text(), &result.select_single("p").text(), None)
    });
    Ok(results.collect())
}

/// The target of `bing.com/ck/a?…&u=a1BASE64`.
fn unwrapped(address: &Url) -> Option<String> {
    let (_, wrapped) = address.query_pairs().find(|(name, _)| name == "u").filter(|_| address.path() == "/ck/a")?;
    String::from_utf8(URL_SAFE_NO_PAD.decode(wrapped.strip_prefix("a1")?.trim_end_matches('=')).ok()?).ok()
}
