//! Reads one document of the library, or a little of each.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_protocol::library::{DocumentId, LibraryDocument, Listing};
use footnote_protocol::{LibraryProblem, Result, Title, ToolProblem, abridged};
use footnote_services::library::{as_material, document_id, document_name, tables_shown};
use footnote_services::material::Material;
use footnote_services::meaning::Meaning;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::{Visit, Wanted, page_range, pages_of};

/// Each document gets this much of the budget when all of them are read.
const GLANCE_CHARS: usize = 400;

pub struct ReadDocument {
    pub visit: Arc<Visit>,
    pub meaning: Meaning,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Such as doc12, or "all".
    id: String,
    /// Such as "3-5".
    pages: Option<String>,
    part: Option<usize>,
    question: Option<String>,
}

impl Tool for ReadDocument {
    type Input = Input;
    const NAME: &str = "read_document";
    const TITLE: Title = Title::new("tool-read_document");
    const DESCRIPTION: &str = "Reads a library document. For \"which of my documents\", read all, and say how many you saw or could not \
        read.";
    const READS: Reads = Reads::Private;
    const GUESTS: Guests = Guests::Allowed;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(60), repeats_from_record: true, ..Policy::default() }
    }

    async fn run(&self, Input { id, pages, part: piece, question }: Input, call: Context<'_>) -> Result<Output> {
        self.visit.enter(call).await?;
        let range = pages.as_deref().map(|pages| page_range(pages, Self::NAME)).transpose()?;
        let part = range.map(|(first, _)| first).or(piece);
        if id.trim().eq_ignore_ascii_case("all") {
            return self
                .glance_at_all(question.as_deref().unwrap_or_default(), part.unwrap_or(1).max(1), call.budget)
                .await;
        }
        let id = self.identify(id.trim()).await?;
        let snapshot = as_material(self.visit.open(id).await?, Vec::new()).snapshot;
        let wanted = Wanted { pages: range, part: piece, question, part_argument: "part" };
        let output = pages_of(&self.meaning, snapshot, wanted, call.budget).await?;
        Ok(Output {
            page_tables: output.materials.iter().flat_map(|shown| tables_shown(id, shown)).collect(),
            ..output
        })
    }
}

impl ReadDocument {
    /// Models also pass a file's name or a title.
    async fn identify(&self, given: &str) -> Result<DocumentId> {
        if let Some(id) = document_id(given) {
            return Ok(id);
        }
        let mut named = self.documents(given).await?;
        if named.len() > 1 {
            named.retain(|document| document.title == given || Path::new(&document.path).ends_with(given));
        }
        match &named[..] {
            [document] => Ok(document.id),
            _ => Err(LibraryProblem::NoSuchDocument { id: abridged(given, 80) }.into()),
        }
    }

    async fn documents(&self, filter: &str) -> Result<Vec<LibraryDocument>> {
        let listing = Listing { filter: filter.into(), limit: usize::MAX, ..Listing::default() };
        Ok(self.visit.library.list(listing).await?.documents)
    }

    async fn glance_at_all(&self, question: &str, part: usize, budget: usize) -> Result<Output> {
        let mut readable = self.documents("").await?;
        readable.retain(|document| document.problem.is_none());
        let parts: Vec<_> = readable.chunks((budget / GLANCE_CHARS).max(1)).collect();
        let documents = *parts.get(part - 1).ok_or(ToolProblem::NoSuchPart { part, parts: parts.len() })?;
        let mut snapshots = Vec::new();
        for document in documents {
            snapshots.push(as_material(self.visit.open_listed(document.id).await?, Vec::new()).snapshot);
        }
        let names = documents.iter().map(document_name).collect::<Vec<_>>().join(", ");
        let more = if part < parts.len() { " Pass `pages` for the next." } else { "" };
        let (count, extent) = (parts.len(), self.visit.extent()?);
        let remark = format!(
            "This is part {part} of {count}: the closest passage, or else the opening, of {names}.{more} {extent}"
        );
        Ok(Output { remark, ..Material::fitting(&self.meaning, question, snapshots, budget).await?.into() })
    }
}
