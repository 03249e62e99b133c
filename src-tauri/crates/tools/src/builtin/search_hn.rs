//! Searches Hacker News.

use std::sync::Arc;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_protocol::settings::Settings;
use footnote_protocol::{Result, Title};
use footnote_search::services::HACKER_NEWS;
use footnote_services::search::Search;
use footnote_services::web::Pages;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::Catalogue;

pub struct SearchHn(Catalogue);

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    query: String,
    max_results: Option<usize>,
}

impl SearchHn {
    pub fn offer(pages: Arc<Pages>, search: &Search, settings: &Settings) -> Option<Self> {
        Catalogue::new(pages, search, settings, &[(&HACKER_NEWS, "https://news.ycombinator.com")]).map(Self)
    }
}

impl Tool for SearchHn {
    type Input = Input;
    const NAME: &str = "search_hn";
    const TITLE: Title = Title::new("tool-search_hn");
    const DESCRIPTION: &str = "Finds what programmers say on Hacker News, by English keywords. Not for facts.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Query(input.query.clone()))
    }

    fn policy(&self) -> Policy {
        self.0.policy()
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        self.0.search(&input.query, input.max_results, call).await
    }
}
