//! Reads a page, or downloads a file.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_net::parse_address;
use footnote_protocol::{Activity, Problem, ReaderProblem, Result, Title};
use footnote_services::material::Material;
use footnote_services::meaning::Meaning;
use footnote_services::tables::{PageTable, TablesOf};
use footnote_services::web::{Opened, Pages};
use footnote_store::picture_type;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::portion;

pub struct FetchUrl {
    pub pages: Arc<Pages>,
    pub meaning: Meaning,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    url: String,
    /// What you want from it.
    question: Option<String>,
    page: Option<usize>,
}

impl Tool for FetchUrl {
    type Input = Input;
    const NAME: &str = "fetch_url";
    const TITLE: Title = Title::new("tool-fetch_url");
    const DESCRIPTION: &str = "Reads a page or PDF, or downloads a file. Not for guessed addresses.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;
    const IS_BASIC: bool = true;

    fn policy(&self) -> Policy {
        // A download and a browser keep shorter times of their own. This one is for a scan.
        Policy { deadline: Duration::from_secs(240), repeats_from_record: true, ..Policy::default() }
    }

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        self.pages.judged(&input.url).map(Outgoing::Open)
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let url = parse_address(&input.url)?;
        let Opened { mut page, file } = self.pages.open(&url).await?;
        if matches!(page, Err(Problem::Reader(ReaderProblem::PageNeedsScripts { .. }))) && self.pages.has_browser() {
            call.note(Activity::Rendering)?;
            page = match self.pages.render(&url).await {
                Err(Problem::Reader(ReaderProblem::NoText { .. })) => page,
                rendered => rendered,
            };
        }
        if matches!(page, Err(Problem::Reader(ReaderProblem::NoTextLayer { .. })))
            && file.is_none()
            && self.pages.has_ocr()
        {
            call.note(Activity::ReadingScan)?;
            page = self.pages.read_scan(&url).await;
        }
        let output = match page {
            Ok(page) => portion(&self.meaning, page, input.question.as_deref(), input.page, call.budget).await?,
            Err(_) if file.as_ref().is_some_and(|file| picture_type(&file.bytes).is_some()) => {
                Output::remark("It is a picture. read_file makes a source of it.".into())
            }
            Err(cause) if file.is_some() => Output::remark(cause.to_string()),
            Err(cause) => return Err(cause),
        };
        let page_tables = output.materials.iter().flat_map(tables_of).collect();
        Ok(Output { files: file.into_iter().collect(), page_tables, ..output })
    }
}

/// Returns the page's largest tables, and any other that the model is shown.
fn tables_of(Material { snapshot, spans }: &Material) -> Vec<PageTable> {
    let tables = TablesOf { snapshot, stem: "page", address: snapshot.url.as_deref().unwrap_or_default() };
    let (largest, mut shown) = (tables.largest(), tables.shown_in(spans));
    shown.retain(|table| !largest.contains(table));
    [largest, shown].concat()
}
