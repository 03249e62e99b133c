//! Finds passages in the user's library.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_protocol::library::LibraryDocument;
use footnote_protocol::{Result, Span, Title};
use footnote_services::library::{as_material, document_name, tables_shown};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::{Visit, learned_before};

/// A passage that scores below this share of the best one only distracts.
const RELEVANCE: f64 = 0.3;
/// Each table takes room in the result. `read_document` reaches the others.
const MOST_TABLES: usize = 3;

pub struct SearchLibrary {
    pub visit: Arc<Visit>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    query: String,
    max_results: Option<usize>,
}

impl Tool for SearchLibrary {
    type Input = Input;
    const NAME: &str = "search_library";
    const TITLE: Title = Title::new("tool-search_library");
    const DESCRIPTION: &str = "Searches the user's own documents. Use it first for 'my' or 'our'. Not for news.";
    const READS: Reads = Reads::Private;
    const GUESTS: Guests = Guests::Allowed;
    const IS_BASIC: bool = true;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(60), repeats_from_record: true, ..Policy::default() }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        self.visit.enter(call).await?;
        let hits = self.visit.library.find(&input.query, input.max_results.unwrap_or(8).clamp(1, 20)).await?;
        let learned = match self.visit.library.project_id() {
            Some(project) => learned_before(call, project, &input.query).await?,
            None => Vec::new(),
        };
        let mut left = if learned.is_empty() { call.budget } else { call.budget * 2 / 3 };
        let least = hits.first().map_or(0.0, |best| best.score * RELEVANCE);
        let mut found: Vec<(LibraryDocument, Vec<Span>)> = Vec::new();
        for hit in hits.into_iter().filter(|hit| hit.score >= least) {
            let Some(rest) = left.checked_sub(hit.text.chars().count()) else { break };
            left = rest;
            match found.iter_mut().find(|(document, _)| document.id == hit.document.id) {
                Some((_, spans)) => spans.push(hit.span),
                None => found.push((hit.document, vec![hit.span])),
            }
        }
        let (mut materials, mut names, mut page_tables) = (Vec::new(), Vec::new(), Vec::new());
        for (document, mut spans) in found {
            spans.sort_by_key(|span| span.start);
            let material = as_material(self.visit.open_listed(document.id).await?, spans);
            page_tables.extend(tables_shown(document.id, &material));
            materials.push(material);
            names.push(document_name(&document));
        }
        page_tables.truncate(MOST_TABLES);
        let earlier = if learned.is_empty() { "" } else { " The last sources were cited earlier in this project." };
        materials.extend(learned);
        let lead = if materials.is_empty() {
            "No passage matches. Try other words, or the documents' language.".into()
        } else if names.is_empty() {
            "No document matches.".into()
        } else {
            format!("These are only the best passages, of {} in that order.", names.join(", "))
        };
        Ok(Output { remark: format!("{lead}{earlier} {}", self.visit.extent()?), page_tables, ..materials.into() })
    }
}
