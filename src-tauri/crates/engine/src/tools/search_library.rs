use std::sync::Arc;
use std::time::Duration;

use footnote_protocol::library::LibraryDocument;
use footnote_protocol::{Result, Span};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::library::{Visit, material, name_of};
use crate::registry::{Context, Output, Policy, Tool};

/// A passage that scores below this share of the best one only distracts.
const RELEVANCE: f64 = 0.3;

pub struct SearchLibrary(pub Arc<Visit>);

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    query: String,
    max_results: Option<usize>,
}

impl Tool for SearchLibrary {
    type Input = Input;
    const NAME: &str = "search_library";
    const IS_BASIC: bool = true;
    const DESCRIPTION: &str = "Searches the user's own documents. Use it first for 'my' or 'our'. Not for news.";

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(60), repeats_from_record: true, ..Policy::default() }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        self.0.enter(call).await?;
        let hits = self.0.engine.find_in_library(&input.query, input.max_results.unwrap_or(8).clamp(1, 20)).await?;
        let (least, mut left) = (hits.first().map_or(0.0, |best| best.score * RELEVANCE), call.budget);
        let mut found: Vec<(LibraryDocument, Vec<Span>)> = Vec::new();
        for hit in hits.into_iter().filter(|hit| hit.score >= least) {
            let Some(rest) = left.checked_sub(hit.text.chars().count()) else { break };
            left = rest;
            match found.iter_mut().find(|(document, _)| document.id == hit.document.id) {
                Some((_, spans)) => spans.push(hit.span),
                None => found.push((hit.document, vec![hit.span])),
            }
        }
        let (mut materials, mut names) = (Vec::new(), Vec::new());
        for (document, mut spans) in found {
            spans.sort_by_key(|span| span.start);
            materials.push(material(self.0.open(document.id).await?, spans));
            names.push(name_of(&document));
        }
        let lead = if names.is_empty() {
            "No passage matches. Try other words, or the documents' language.".into()
        } else {
            format!("These are only the best passages, of {} in that order.", names.join(", "))
        };
        Ok(Output { remark: format!("{lead} {}", self.0.extent().await?), ..materials.into() })
    }
}
