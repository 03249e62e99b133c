use std::sync::Arc;
use std::time::Duration;

use footnote_net::parse_address;
use footnote_protocol::{Activity, Problem, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Setup;
use super::portion::portion;
use crate::reading::{Opened, Pages};
use crate::registry::{Approval, Context, Output, Policy, Tool};
use crate::tables::on_page;

pub struct FetchUrl {
    pages: Arc<Pages>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    url: String,
    /// What you want from it.
    question: Option<String>,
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
    const IS_BASIC: bool = true;
    const DESCRIPTION: &str = "Reads a page or PDF, or downloads a file. Not for guessed addresses.";

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(90), repeats_from_record: true, ..Policy::default() }
    }

    fn approval(&self, input: &Input) -> Result<Option<Approval>> {
        self.pages.judged(&input.url).map(Approval::Open).map(Some)
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let url = parse_address(&input.url)?;
        let Opened { mut page, file } = self.pages.open(&url).await?;
        if matches!(page, Err(Problem::PageNeedsScripts { .. })) && self.pages.has_browser() {
            call.note(Activity::Rendering)?;
            page = match self.pages.render(&url).await {
                Err(Problem::NoText { .. }) => page,
                rendered => rendered,
            };
        }
        let page_tables =
            page.as_ref().ok().filter(|page| file.is_none() && page.pages.is_empty()).map(on_page).unwrap_or_default();
        let output = match page {
            Ok(page) => portion(&self.pages.meaning, page, input.question.as_deref(), input.page, call.budget).await?,
            Err(cause) if file.is_some() => Output::remark(cause.to_string()),
            Err(cause) => return Err(cause),
        };
        Ok(Output { files: file.into_iter().collect(), page_tables, ..output })
    }
}
