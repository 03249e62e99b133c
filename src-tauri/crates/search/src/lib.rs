//! Search services: a query in, hits out. Which to ask, when, and opening the hits are the engine's work.
//!
//! Every service keeps three outcomes apart: no hits is `Ok` and empty, while "blocked" and "could not be read" are
//! errors of their own. A status of 200 proves nothing.

mod client;
mod merge;
pub mod services;

use footnote_protocol::{Work, one_line};
use serde::{Deserialize, Serialize};
use url::Url;

pub use client::{Client, Failure, Service};
pub use merge::merge;

const SITES_IN_WORDS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub text: String,
    pub time_range: Option<TimeRange>,
    /// The hosts to search within, with their subdomains. Empty for the whole web.
    pub sites: Vec<String>,
    pub is_chinese: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeRange {
    Day,
    Week,
    Month,
    Year,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub url: Url,
    pub title: String,
    pub snippet: String,
    pub published: Option<String>,
    /// Only a catalogue of papers gives this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<Box<Work>>,
}

impl Query {
    /// One of a service's own words for a day, a week, a month and a year.
    fn range<'a>(&self, words: [&'a str; 4]) -> Option<&'a str> {
        self.time_range.map(|range| words[range as usize])
    }

    /// The first `chars` of the text with `site:` after it, and no word that an engine would take for a command:
    /// `!name` picks an engine or redirects, `:zh` a language and `<3` a time-out.
    fn wording(&self, chars: usize) -> String {
        let sites: Vec<String> = self.sites.iter().map(|site| format!("site:{site}")).collect();
        // Past a few, the list would crowd out the words. The hits are filtered all the same.
        let site = Some(sites.join(" OR ")).filter(|_| (1..=SITES_IN_WORDS).contains(&sites.len()));
        let text: String =
            self.text.chars().take(chars.saturating_sub(site.as_ref().map_or(0, |site| site.len() + 1))).collect();
        let words = text.split_whitespace().map(|word| word.trim_start_matches(['!', '?', ':', '<']));
        words.filter(|word| !word.is_empty()).take(40).chain(site.as_deref()).collect::<Vec<_>>().join(" ")
    }
}

impl Hit {
    /// None without a web address.
    fn new(url: &str, title: &str, snippet: &str, published: Option<&str>) -> Option<Self> {
        let published = published.filter(|date| !date.is_empty()).map(Into::into);
        Some(Self {
            url: footnote_net::parse_address(url).ok()?,
            title: one_line(title),
            snippet: one_line(snippet),
            published,
            work: None,
        })
    }
}
