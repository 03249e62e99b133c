use std::sync::Arc;

use footnote_evidence::{Index, parts};
use footnote_net::parse_address;
use footnote_protocol::{Problem, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use url::Url;

use super::Setup;
use crate::blocking;
use crate::material::Material;
use crate::reading::Pages;
use crate::registry::{Context, Output, Policy, Tool};

pub struct FetchUrl {
    pages: Arc<Pages>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// The whole address.
    url: String,
    /// What you want from the page. A long page then gives the passages that fit.
    question: Option<String>,
    /// A part of a long page, from 1, to read it in order.
    page: Option<usize>,
}

impl FetchUrl {
    pub fn offer(setup: &Setup<'_>) -> Option<Self> {
        Some(Self { pages: setup.pages.clone()? })
    }
}

impl Tool for FetchUrl {
    type Input = Input;
    const NAME: &str = "fetch_url";
    const DESCRIPTION: &str = "Reads a web page. Use it for an address that the user or a source gave, or to read more \
        of a search result. Not for guessing addresses: search instead.";

    fn policy(&self) -> Policy {
        Policy { repeats_from_record: true, ..Policy::default() }
    }

    fn address(&self, input: &Input) -> Result<Option<Url>> {
        self.pages.judged(&input.url).map(Some)
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let snapshot = self.pages.open(&parse_address(&input.url)?).await?;
        let budget = call.budget;
        let (parts, snapshot) =
            blocking(move || Ok((parts(&Index::new("", &snapshot.text), budget), snapshot))).await?;
        let count = parts.len();
        if let (Some(question), None, 2..) = (&input.question, input.page, count) {
            let remark =
                format!("These are the passages that fit. The whole page has {count} parts: pass `page` to read one.");
            return Ok(Output { materials: Material::fitting(question, vec![snapshot], budget).await?, remark });
        }
        let part = input.page.unwrap_or(1).max(1);
        let span = *parts.get(part - 1).ok_or(Problem::NoSuchPart { part, parts: count })?;
        let remark = (count > 1).then(|| {
            format!("This is part {part} of {count}. Pass `page` for another, or `question` to find passages.")
        });
        Ok(Output { materials: vec![Material { snapshot, spans: vec![span] }], remark: remark.unwrap_or_default() })
    }
}
