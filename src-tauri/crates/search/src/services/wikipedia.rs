//! Wikipedia's search, in the query's language.

use std::time::Duration;

use footnote_protocol::Result;
use reqwest::{Method, RequestBuilder};

use super::{entries, text, without_markup};
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const WIKIPEDIA: Service = Service {
    name: "wikipedia",
    label: "Wikipedia",
    home: Some("https://en.wikipedia.org"),
    searches_the_web: false,
    spacing: Duration::from_secs(1),
    request,
    hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let origin = if query.is_chinese { "https://zh.wikipedia.org" } else { "https://en.wikipedia.org" };
    let words: String = query.text.chars().take(300).collect();
    let mut request = client.at(origin, Method::GET, "w/api.php")?;
    // Wikipedia allows 10 requests a minute without a contact and 200 with one, counted for each contact.
    if let Some(contact) = &client.user {
        request = request.header("user-agent", format!("{} ({contact})", footnote_net::PRODUCT));
    }
    Ok(request
        .query(&[("action", "query"), ("format", "json"), ("list", "search"), ("srlimit", "5"), ("srsearch", &words)])
        .query(&[("variant", query.is_chinese.then_some("zh-cn"))]))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    // An error comes with status 200.
    if json["error"]["code"] == "ratelimited" {
        return Err(client.blocked());
    } else if !json["query"]["search"].is_array() {
        return Err(client.refusal(reply, &json["error"]["info"]));
    }
    let hits = entries(&json["query"]["search"]).filter_map(|page| {
        let (title, mut url) = (text(&page["title"]), reply.url.join("../wiki").ok()?);
        url.path_segments_mut().ok()?.extend(title.replace(' ', "_").split('/'));
        Hit::new(url.as_str(), title, text(&page["snippet"]), None).map(without_markup)
    });
    Ok(hits.collect())
}
