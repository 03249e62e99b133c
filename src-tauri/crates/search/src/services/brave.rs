//! Brave's search API.

use std::time::Duration;

use footnote_protocol::Result;
use footnote_protocol::window::KeyUse;
use reqwest::RequestBuilder;

use super::{listed, without_markup};
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const BRAVE: Service = Service {
    name: "brave",
    label: "Brave",
    home: Some("https://api.search.brave.com"),
    key: KeyUse::Required,
    key_page: Some("https://brave.com/search/api/"),
    // Its old free keys allow one request a second.
    spacing: Duration::from_millis(1050),
    request,
    hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    let (language, freshness) = (query.is_chinese.then_some("zh-hans"), query.range(["pd", "pw", "pm", "py"]));
    Ok((client.get("res/v1/web/search")?)
        .query(&[
            ("q", Some(&*query.wording(400))),
            ("count", Some("10")),
            ("search_lang", language),
            ("freshness", freshness),
        ])
        .header("accept", "application/json")
        .header("x-subscription-token", client.secret().unwrap_or_default()))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    match json["error"]["code"].as_str() {
        // With no hits there is no `web` at all.
        None if reply.status == 200 && json.is_object() => {
            Ok(listed(&json["web"]["results"], ["url", "title", "description", "page_age"])
                .into_iter()
                .map(without_markup)
                .collect())
        }
        Some("SUBSCRIPTION_TOKEN_INVALID") => Err(client.key_rejected()),
        Some("QUOTA_LIMITED") => Err(client.quota_spent()),
        _ => Err(client.refusal(reply, &json["error"]["detail"])),
    }
}
