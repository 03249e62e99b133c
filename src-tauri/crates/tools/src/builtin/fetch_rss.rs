//! Lists the entries of an RSS or Atom feed.

use std::sync::Arc;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_net::parse_address;
use footnote_protocol::{Result, Title, abridged};
use footnote_search::Hit;
use footnote_services::material::Material;
use footnote_services::web::Pages;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::snippet;

pub struct FetchRss {
    pub pages: Arc<Pages>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    url: String,
    max_results: Option<usize>,
}

impl Tool for FetchRss {
    type Input = Input;
    const NAME: &str = "fetch_rss";
    const TITLE: Title = Title::new("tool-fetch_rss");
    const DESCRIPTION: &str = "Lists a feed's entries. Not for ordinary pages.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;

    fn policy(&self) -> Policy {
        Policy { repeats_from_record: true, ..Policy::default() }
    }

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        self.pages.judged(&input.url).map(Outgoing::Open)
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let url = parse_address(&input.url)?;
        let feed = self.pages.open_feed(&url).await?;
        let total = feed.entries.len();
        let mut sources = Vec::new();
        for entry in feed.entries.into_iter().take(input.max_results.unwrap_or(10).clamp(1, 20)) {
            let link = entry.url.as_deref().and_then(|link| parse_address(link).ok());
            let hit = Hit {
                url: link.clone().unwrap_or(url.clone()),
                snippet: if entry.text.is_empty() { entry.title.clone() } else { entry.text },
                title: entry.title,
                published: entry.published,
                work: None,
            };
            if hit.snippet.is_empty() || !self.pages.guard.admits_site(&hit.url) {
                continue;
            }
            let mut source = snippet(hit);
            // Entries that link to one page, or to none, are still sources of their own.
            if link.is_none_or(|link| link.fragment().is_some()) {
                source.identities[0] += &format!(" {}", abridged(&source.text, 80));
            }
            sources.push(source);
        }
        let materials = Material::openings(sources, call.budget);
        Ok(Output { remark: format!("{} of the feed's {total} entries.", materials.len()), ..materials.into() })
    }
}
