//! Metaso (秘塔). Its contract is known only from other clients. It has no time filter.

use std::time::Duration;

use footnote_protocol::Result;
use footnote_protocol::window::KeyUse;
use reqwest::RequestBuilder;
use serde_json::json;

use super::listed;
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const METASO: Service = Service {
    name: "metaso",
    label: "Metaso",
    home: Some("https://metaso.cn"),
    key: KeyUse::Required,
    key_page: Some("https://metaso.cn/search-api"),
    patience: Duration::from_secs(3),
    request,
    hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let body = json!({ "q": query.wording(400), "scope": "webpage", "size": "10" });
    Ok(client.post("api/v1/search")?.header("accept", "application/json").json(&body))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    // Errors come with status 200, in two spellings.
    match json["errCode"].as_u64().or(json["code"].as_u64()).filter(|code| ![0, 200].contains(code)) {
        None if reply.status == 200 && json.is_object() => {
            Ok(listed(&json["webpages"], ["link", "title", "snippet|summary", "date"]))
        }
        Some(2005) => Err(client.key_rejected()),
        Some(3003) => Err(client.quota_spent()),
        _ => Err(client.refusal(reply, json.get("errMsg").unwrap_or(&json["message"]))),
    }
}
