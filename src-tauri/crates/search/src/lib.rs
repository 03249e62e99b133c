//! Web search: a query in, hits out. Opening the hits is the engine's work.

mod searxng;

use std::collections::HashSet;

use footnote_net::canonical;
use url::Url;

pub use searxng::{Login, Searxng};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub text: String,
    /// `day`, `week`, `month` or `year`.
    pub time_range: Option<&'static str>,
    /// A host, which includes its subdomains.
    pub site: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub url: Url,
    pub title: String,
    pub snippet: String,
    pub published: Option<String>,
}

/// Drops repeats, and hits from other sites, since many engines ignore `site:`.
fn tidy(mut hits: Vec<Hit>, query: &Query) -> Vec<Hit> {
    let on_site = |hit: &Hit| {
        let host = hit.url.host_str().unwrap_or_default();
        query.site.as_ref().is_none_or(|site| host == site || host.ends_with(&format!(".{site}")))
    };
    let mut seen = HashSet::new();
    hits.retain(|hit| on_site(hit) && seen.insert(canonical(&hit.url)));
    hits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_and_other_sites_are_dropped() {
        let urls =
            ["https://a.example/x", "http://www.a.example/x/", "https://news.a.example/", "https://nota.example/"];
        let hit =
            |url| Hit { url: Url::parse(url).unwrap(), title: String::new(), snippet: String::new(), published: None };
        let kept = tidy(urls.map(hit).into(), &Query { site: Some("a.example".into()), ..Query::default() });
        assert_eq!(kept, [hit(urls[0]), hit(urls[2])]);
    }
}
