use footnote_protocol::Result;
use footnote_search::services::{ARXIV, OPENALEX};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Setup;
use super::catalogue::Catalogue;
use crate::registry::{Context, Output, Policy, Tool};

pub struct SearchPapers(Catalogue);

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    query: String,
    max_results: Option<usize>,
}

impl SearchPapers {
    pub fn offer(setup: &Setup<'_>) -> Option<Self> {
        Catalogue::new(setup, &[(&OPENALEX, "https://doi.org"), (&ARXIV, "https://arxiv.org")]).map(Self)
    }
}

impl Tool for SearchPapers {
    type Input = Input;
    const NAME: &str = "search_papers";
    const DESCRIPTION: &str = "Finds scholarly papers by English keywords. Not for news or everyday facts.";

    fn policy(&self) -> Policy {
        self.0.policy()
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        self.0.search(&input.query, input.max_results, call).await
    }
}
