//! A file for each service. A new web search is a file here, a [`Provider`] and its line in [`of`].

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
use footnote_protocol::settings::Provider;
pub use hacker_news::HACKER_NEWS;
pub use openalex::OPENALEX;
use serde_json::Value;

use crate::{Hit, Service};

/// In the order in which they are asked.
pub fn of(provider: Provider) -> &'static [Service] {
    match provider {
        Provider::Searxng => &[searxng::SEARXNG],
        Provider::Brave => &[brave::BRAVE],
        Provider::Metaso => &[metaso::METASO],
        Provider::Bocha => &[bocha::BOCHA],
        Provider::Tavily => &[tavily::TAVILY],
        Provider::Duckduckgo => &[duckduckgo::WEB, duckduckgo::INSTANT_ANSWERS],
        Provider::Bing => &[bing::BING],
        Provider::Baidu => &[baidu::BAIDU],
        Provider::Wikipedia => &[wikipedia::WIKIPEDIA],
    }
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
