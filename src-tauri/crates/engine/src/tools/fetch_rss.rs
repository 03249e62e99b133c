use std::sync::Arc;

use footnote_net::parse_address;
use footnote_protocol::Result;
use footnote_search::Hit;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Setup;
use super::search_web::snippet;
use crate::material::Material;
use crate::reading::Pages;
use crate::registry::{Approval, Context, Output, Policy, Tool};

pub struct FetchRss {
    pages: Arc<Pages>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    url: String,
    max_results: Option<usize>,
}

impl FetchRss {
    pub fn offer(setup: &Setup<'_>) -> Option<Self> {
        Some(Self { pages: setup.pages.clone()? })
    }
}

impl Tool for FetchRss {
    type Input = Input;
    const NAME: &str = "fetch_rss";
    const DESCRIPTION: &str = "Lists a feed's entries. Not for ordinary pages.";

    fn policy(&self) -> Policy {
        Policy { repeats_from_record: true, ..Policy::default() }
    }

    fn approval(&self, input: &Input) -> Result<Option<Approval>> {
        self.pages.judged(&input.url).map(Approval::Open).map(Some)
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let url = parse_address(&input.url)?;
        let feed = self.pages.open_feed(&url).await?;
        let total = feed.entries.len();
        let entries = feed.entries.into_iter().take(input.max_results.unwrap_or(10).clamp(1, 20)).filter_map(|entry| {
            let link = entry.url.as_deref().and_then(|link| parse_address(link).ok());
            let text = if entry.text.is_empty() { entry.title.clone() } else { entry.text };
            let hit = Hit {
                url: link.clone().unwrap_or(url.clone()),
                title: entry.title,
                snippet: text,
                published: entry.published,
            };
            let mut source =
                snippet(Some(hit).filter(|hit| !hit.snippet.is_empty() && self.pages.guard.admits_site(&hit.url))?);
            // Entries that link to one page, or to none, are still sources of their own.
            if link.is_none_or(|link| link.fragment().is_some()) {
                source.identities[0] += &format!(" {}", crate::abridged(&source.text, 80));
            }
            Some(source)
        });
        let materials = Material::openings(entries.collect(), call.budget);
        Ok(Output { remark: format!("{} of the feed's {total} entries.", materials.len()), ..materials.into() })
    }
}
