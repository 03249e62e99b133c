//! RSS, Atom and JSON feeds.

use feed_rs::model::{Entry, Text};
use feed_rs::parser::Builder;
use footnote_protocol::{Problem, ReaderProblem, Result};
use quick_xml::events::Event;
use url::Url;

use crate::html::plain_text;
use crate::{DEPTH, Document, Origin};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feed {
    pub title: String,
    /// In the feed's own order.
    pub entries: Vec<FeedEntry>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FeedEntry {
    /// Empty for an untitled post.
    pub title: String,
    pub url: Option<String>,
    /// YYYY-MM-DD, in UTC.
    pub published: Option<String>,
    pub author: Option<String>,
    /// Plain, from the fuller of the content and the summary.
    pub text: String,
}

pub(crate) fn parse(text: &str, origin: &Origin) -> Result<Feed> {
    // The text is already decoded, so the encoding that an XML declaration names no longer holds.
    let text = text.trim_start();
    let body = text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>")).map_or(text, |(_, body)| body);
    let not_a_feed = || Problem::from(ReaderProblem::NotAFeed { name: origin.name.clone() });
    // feed-rs skips ahead to any markup, and would take a note that quotes a feed for one.
    if !text.starts_with(['<', '{']) {
        return Err(not_a_feed());
    }
    if text.starts_with('<') && nests_too_deeply(body) {
        return Err(ReaderProblem::TooDeep { name: origin.name.clone(), limit: DEPTH }.into());
    }
    // The first version of JSON Feed is also named with `http`, which feed-rs refuses.
    let body = if body.starts_with('{') {
        &body.replacen("\"http://jsonfeed.org/version/", "\"https://jsonfeed.org/version/", 1)
    } else {
        body
    };
    // The default generator would make up ids, at random for some entries.
    let parser = Builder::new().base_uri(origin.url.as_ref()).id_generator(|_, _, _| String::new()).build();
    let feed = parser.parse(body.as_bytes()).map_err(|_| not_a_feed())?;
    let title = feed.title.map(title).filter(|title| !title.is_empty()).unwrap_or_else(|| origin.name.clone());
    Ok(Feed { title, entries: feed.entries.into_iter().map(|item| entry(item, origin.url.as_ref())).collect() })
}

/// feed-rs recurses into some elements, so endless nesting would overflow the stack.
fn nests_too_deeply(xml: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_dangling_amp = true;
    let mut depth = 0_usize;
    while depth <= DEPTH {
        match reader.read_event() {
            Ok(Event::Start(root)) if depth == 0 && !is_feed_root(root.local_name().as_ref()) => return false,
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
    true
}

fn is_feed_root(name: &[u8]) -> bool {
    matches!(name, b"rss" | b"RDF" | b"feed" | b"entry")
}

fn entry(entry: Entry, base: Option<&Url>) -> FeedEntry {
    let pages = entry.links.iter().filter(|link| link.rel.as_deref().is_none_or(|rel| rel == "alternate"));
    let linked = pages.filter_map(|link| Url::options().base_url(base).parse(&link.href).ok());
    // An RSS item without a link often has its address as its id.
    let url = linked.chain(Url::parse(&entry.id)).find(|url| matches!(url.scheme(), "http" | "https"));
    // feed-rs names an RSS <author> "author" and puts the element's text in the address.
    let names =
        entry.authors.into_iter().filter_map(|who| if who.name == "author" { who.email } else { Some(who.name) });
    let names: Vec<String> = names.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect();

    let content = entry.content.and_then(|content| {
        let body = content.body?;
        Some(if content.content_type.as_str().starts_with("text/plain") {
            body.trim().into()
        } else {
            plain_text(&body)
        })
    });
    let summaries = entry.summary.into_iter().chain(entry.media.into_iter().filter_map(|media| media.description));
    let texts = summaries.map(|summary| summary_text(&summary.content)).chain(content);
    FeedEntry {
        title: entry.title.map(title).unwrap_or_default(),
        url: url.map(String::from),
        published: entry.published.or(entry.updated).map(|time| time.date_naive().to_string()),
        author: (!names.is_empty()).then(|| names.join("; ")),
        text: texts.max_by_key(String::len).unwrap_or_default(),
    }
}

fn title(text: Text) -> String {
    if text.content_type.as_str().contains("html") { plain_text(&text.content) } else { text.content.trim().into() }
}

/// Summaries hold markup or plain text whatever type they declare.
fn summary_text(summary: &str) -> String {
    let has = |open, close| summary.contains(open) && summary.contains(close);
    if has('<', '>') || has('&', ';') { plain_text(summary) } else { summary.trim().into() }
}

impl From<Feed> for Document {
    fn from(feed: Feed) -> Self {
        let describe = |entry: &FeedEntry| {
            let byline =
                [&entry.published, &entry.author].into_iter().flatten().cloned().collect::<Vec<_>>().join(", ");
            let parts = [entry.title.as_str(), &byline, &entry.text];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
        };
        let entries: Vec<String> = feed.entries.iter().map(describe).filter(|text| !text.is_empty()).collect();
        Self {
            title: feed.title,
            text: entries.join("\n\n"),
            published: feed.entries.iter().filter_map(|entry| entry.published.clone()).max(),
            links: feed.entries.into_iter().filter_map(|entry| entry.url).collect(),
            ..Self::default()
        }
    }
}
