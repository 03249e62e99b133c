//! Hacker News stories, through Algolia.

use footnote_protocol::Result;
use reqwest::RequestBuilder;

use super::{entries, plain, text};
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const HACKER_NEWS: Service =
    Service { name: "hn", label: "Hacker News", home: Some("https://hn.algolia.com"), request, hits, ..Service::USUAL };

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    Ok(client.get("api/v1/search")?.query(&[("query", &*query.text), ("tags", "story"), ("hitsPerPage", "10")]))
}

/// A hit's address is its discussion, and the story's own link is in its text.
fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let json = reply.json();
    if !json["hits"].is_array() {
        return Err(client.refusal(reply, &json["message"]));
    }
    let hits = entries(&json["hits"]).filter_map(|story| {
        let count = |name: &str, noun: &str| story[name].as_u64().map(|count| format!("{count} {noun}."));
        let title = story["title"].as_str().or(story["story_title"].as_str())?;
        let parts = [
            Some(format!("{title}.")),
            count("points", "points"),
            count("num_comments", "comments"),
            story["url"].as_str().map(|url| format!("Link: {url}")),
            story["story_text"].as_str().or(story["comment_text"].as_str()).map(plain),
        ];
        let thread =
            format!("https://news.ycombinator.com/item?id={}", story["objectID"].as_str()?.parse::<u64>().ok()?);
        Hit::new(
            &thread,
            title,
            &parts.into_iter().flatten().collect::<Vec<_>>().join(" "),
            text(&story["created_at"]).get(..10),
        )
    });
    Ok(hits.collect())
}
