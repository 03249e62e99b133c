//! Baidu's JSON results: unofficial, but reachable from mainland China.

use std::time::Duration;

use footnote_protocol::Result;
use reqwest::RequestBuilder;
use serde_json::Value;

use super::{entries, text, without_markup};
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const BAIDU: Service = Service {
    name: "baidu",
    label: "Baidu",
    home: Some("https://www.baidu.com"),
    spacing: Duration::from_secs(1),
    request,
    hits,
    ..Service::USUAL
};

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    Ok(client.get("s")?.query(&[("wd", &*query.wording(200)), ("rn", "10"), ("pn", "0"), ("tn", "json")]))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    // Its strings hold raw control characters, which JSON forbids.
    let json: Value = serde_json::from_str(&reply.body.replace(char::is_control, " ")).unwrap_or_default();
    if json["antiFlag"] == 1 || reply.location.as_ref().is_some_and(|target| target.as_str().contains("captcha")) {
        return Err(client.blocked());
    } else if !json["feed"].is_object() {
        return Err(client.refusal(reply, &Value::Null));
    }
    let hits = entries(&json["feed"]["entry"]).filter_map(|entry| {
        let time = entry["time"]
            .as_i64()
            .filter(|seconds| *seconds > 0)
            .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
        let date = time.map(|time| time.strftime("%F").to_string());
        Hit::new(text(&entry["url"]), entry["title"].as_str()?, text(&entry["abs"]), date.as_deref())
            .map(without_markup)
    });
    Ok(hits.collect())
}
