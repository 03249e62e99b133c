use footnote_protocol::Result;
use footnote_search::services::HACKER_NEWS;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Setup;
use super::catalogue::Catalogue;
use crate::registry::{Context, Output, Policy, Tool};

pub struct SearchHn(Catalogue);

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    query: String,
    max_results: Option<usize>,
}

impl SearchHn {
    pub fn offer(setup: &Setup<'_>) -> Option<Self> {
        Catalogue::new(setup, &[(&HACKER_NEWS, "https://news.ycombinator.com")]).map(Self)
    }
}

impl Tool for SearchHn {
    type Input = Input;
    const NAME: &str = "search_hn";
    const DESCRIPTION: &str = "Finds what programmers say on Hacker News, by English keywords. Not for facts.";

    fn policy(&self) -> Policy {
        self.0.policy()
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        self.0.search(&input.query, input.max_results, call).await
    }
}
