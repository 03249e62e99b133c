//! Bocha (博查).

use footnote_protocol::Result;
use footnote_protocol::window::KeyUse;
use reqwest::RequestBuilder;
use serde_json::json;

use super::listed;
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const BOCHA: Service = Service {
    name: "bocha",
    label: "Bocha",
    home: Some("https://api.bochaai.com"),
    key: KeyUse::Required,
    key_page: Some("https://open.bochaai.com"),
    request,
    hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let freshness = query.range(["oneDay", "oneWeek", "oneMonth", "oneYear"]).unwrap_or("noLimit");
    let mut body = json!({ "query": query.text, "count": 10, "freshness": freshness });
    if (1..=20).contains(&query.sites.len()) {
        body["include"] = query.sites.join("|").into();
    }
    Ok(client.post("v1/web-search")?.json(&body))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    match reply.status {
        200 if json["code"] == 200 => {
            Ok(listed(&json["data"]["webPages"]["value"], ["url", "name", "snippet|summary", "datePublished"]))
        }
        403 => Err(client.quota_spent()),
        _ => Err(client.refusal(reply, &json["message"])),
    }
}
