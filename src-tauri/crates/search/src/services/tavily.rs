//! Tavily, which also answers without a key up to a limit that it does not publish.

use std::time::Duration;

use footnote_protocol::Result;
use footnote_protocol::window::KeyUse;
use reqwest::RequestBuilder;
use serde_json::json;

use super::listed;
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const TAVILY: Service = Service {
    name: "tavily",
    label: "Tavily",
    home: Some("https://api.tavily.com"),
    key: KeyUse::Optional,
    key_page: Some("https://tavily.com"),
    spacing: Duration::from_millis(600),
    patience: Duration::from_secs(3),
    request,
    hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let mut body = json!({ "query": query.text.chars().take(400).collect::<String>(), "max_results": 10 });
    if let Some(range) = query.range(["day", "week", "month", "year"]) {
        body["time_range"] = range.into();
    }
    if !query.sites.is_empty() {
        body["include_domains"] = json!(query.sites);
    }
    let request = client.post("search")?.json(&body);
    Ok(if client.key.is_none() { request.header("x-tavily-access-mode", "keyless") } else { request })
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    match reply.status {
        200 if json["results"].is_array() => {
            Ok(listed(&json["results"], ["url", "title", "content", "published_date"]))
        }
        432 | 433 => Err(client.quota_spent()),
        _ if json["error"].get("retry_after_seconds").is_some() => Err(client.blocked()),
        _ => Err(client.refusal(reply, &json["detail"]["error"])),
    }
}
