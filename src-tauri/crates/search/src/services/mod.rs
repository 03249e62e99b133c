//! A file for each service. A new web search is a file here and its line in [`PROVIDERS`].

mod arxiv;
mod baidu;
mod bing;
mod bocha;
mod brave;
mod duckduckgo;
mod hacker_news;
mod metaso;
mod openalex;
mod searxng;
mod tavily;
#[cfg(test)]
mod tests;
mod wikipedia;

pub use arxiv::ARXIV;
pub use hacker_news::HACKER_NEWS;
pub use openalex::{OPENALEX, OPENALEX_BY_DOI};
use serde_json::Value;

use crate::{Hit, Service};

/// The providers that the user can switch on, in the usual order: those that the user sets up, then the web searches
/// that need nothing, then the encyclopedia.
pub const PROVIDERS: &[&Service] = &[
    &searxng::SEARXNG,
    &brave::BRAVE,
    &metaso::METASO,
    &bocha::BOCHA,
    &tavily::TAVILY,
    &duckduckgo::WEB,
    &bing::BING,
    &baidu::BAIDU,
    &wikipedia::WIKIPEDIA,
];

/// The user can switch these on and off too. Each has a tool of its own, and takes no part in a web search.
pub const CATALOGUES: &[&Service] = &[&OPENALEX, &ARXIV, &HACKER_NEWS];

pub fn every_provider() -> impl Iterator<Item = &'static Service> {
    PROVIDERS.iter().chain(CATALOGUES).copied()
}

pub fn provider(name: &str) -> Option<&'static Service> {
    every_provider().find(|service| service.name == name)
}

pub fn is_catalogue(service: &Service) -> bool {
    CATALOGUES.iter().any(|catalogue| catalogue.name == service.name)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn entries(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Hits from a JSON list, by the names of its address, title, snippet and date. Of `a|b`, the first that has text is used.
fn listed(list: &Value, [url, title, snippet, date]: [&str; 4]) -> Vec<Hit> {
    let hit = |entry: &Value| {
        let field = |names: &str| names.split('|').map(|name| text(&entry[name])).find(|text| !text.is_empty());
        Hit::new(field(url)?, field(title).unwrap_or_default(), field(snippet).unwrap_or_default(), field(date))
    };
    entries(list).filter_map(hit).collect()
}

/// For services that send `<b>` and entities in their text.
fn without_markup(hit: Hit) -> Hit {
    Hit { title: plain(&hit.title), snippet: plain(&hit.snippet), ..hit }
}

fn plain(html: &str) -> String {
    let start = &html[..html.floor_char_boundary(20_000)];
    dom_query::Document::fragment(start.replace("<p>", " <p>")).root().text().trim().into()
}
