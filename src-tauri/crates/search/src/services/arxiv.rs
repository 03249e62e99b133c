//! arXiv's preprints.

use std::time::Duration;

use footnote_protocol::{Name, Result, Work, WorkKind, one_line};
use reqwest::RequestBuilder;
use roxmltree::{Document, Node};

use super::openalex::reference;
use crate::client::Reply;
use crate::{Client, Hit, Query, Service};

pub const ARXIV: Service = Service {
    name: "arxiv",
    label: "arXiv",
    home: Some("https://export.arxiv.org"),
    spacing: Duration::from_secs(3),
    request,
    hits,
    ..Service::USUAL
};

/// arXiv does not index these, so a search that needs one finds nothing. They are Lucene's.
const STOP_WORDS: [&str; 33] = [
    "a", "an", "and", "are", "as", "at", "be", "but", "by", "for", "if", "in", "into", "is", "it", "no", "not", "of",
    "on", "or", "such", "that", "the", "their", "then", "there", "these", "they", "this", "to", "was", "will", "with",
];

fn request(client: &Client, query: &Query) -> Result<RequestBuilder> {
    // Bare words match loosely, and signs are operators.
    let text = query.text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1 && !STOP_WORDS.contains(word));
    let mut terms: Vec<String> = words.take(12).map(|word| format!("all:{word}")).collect();
    if terms.is_empty() {
        // An empty query is an error to arXiv.
        terms.push(format!("all:\"{}\"", text.replace(|c: char| !c.is_alphanumeric(), " ").trim()));
    }
    Ok(client.get("api/query")?.query(&[
        ("search_query", &*terms.join(" AND ")),
        ("max_results", "10"),
        ("sortBy", "relevance"),
    ]))
}

fn hits(client: &Client, reply: &Reply) -> Result<Vec<Hit>> {
    let feed = Document::parse(&reply.body).ok().filter(|feed| feed.root_element().tag_name().name() == "feed");
    let entries: Vec<Node<'_, '_>> = feed.iter().flat_map(|feed| children(feed.root_element(), "entry")).collect();
    // An error is a feed too, of one entry.
    let error = entries.iter().find(|entry| field(**entry, "id").is_some_and(|id| id.contains("/api/errors")));
    if feed.is_none() || error.is_some() || reply.status != 200 {
        return Err(client.refusal(reply, &error.and_then(|entry| field(*entry, "summary")).into()));
    }
    let hits = entries.into_iter().filter_map(|entry| {
        let (title, date) = (field(entry, "title")?, field(entry, "published").and_then(|time| time.get(..10)));
        let authors: Vec<&str> = children(entry, "author").filter_map(|author| field(author, "name")).collect();
        let address = field(entry, "id")?.replacen("http://", "https://", 1);
        // The entry's own DOI is that of a later version in a journal, which is not the text that was read.
        let work = Work {
            kind: WorkKind::Preprint,
            title: one_line(title),
            authors: authors.iter().map(|name| Name::read(name)).collect(),
            date: date.unwrap_or_default().into(),
            publisher: "arXiv".into(),
            open_pdf: address.replacen("/abs/", "/pdf/", 1),
            ..Work::default()
        };
        let citation = reference(
            authors,
            date.and_then(|date| date.get(..4)),
            title,
            field(entry, "journal_ref").or(Some("arXiv")),
            field(entry, "doi"),
        );
        let text = format!("{citation} {}", field(entry, "summary").unwrap_or_default());
        Some(Hit { work: Some(work.into()), ..Hit::new(&address, title, &text, date)? })
    });
    Ok(hits.collect())
}

fn children<'a, 'input>(parent: Node<'a, 'input>, name: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.tag_name().name() == name)
}

fn field<'a>(parent: Node<'a, '_>, name: &'static str) -> Option<&'a str> {
    children(parent, name).next()?.text().map(str::trim)
}
