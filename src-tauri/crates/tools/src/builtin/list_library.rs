//! Lists the documents of the user's library.

use std::path::Path;
use std::sync::Arc;

use footnote_agent::{Context, Guests, Outgoing, Output, Reads, Tool};
use footnote_protocol::library::{LibraryDocument, Listed, Listing};
use footnote_protocol::{Result, SourceKind, Title, ToolProblem, abridged};
use footnote_services::library::document_name;
use footnote_services::material::Material;
use footnote_store::NewSnapshot;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::Visit;

/// This much of the budget is kept for the line that counts the documents.
const HEAD_CHARS: usize = 200;

pub struct ListLibrary {
    pub visit: Arc<Visit>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    filter: Option<String>,
    page: Option<usize>,
}

impl Tool for ListLibrary {
    type Input = Input;
    const NAME: &str = "list_library";
    const TITLE: Title = Title::new("tool-list_library");
    const DESCRIPTION: &str = "Lists the user's documents. Not for what they say.";
    const READS: Reads = Reads::Private;
    const GUESTS: Guests = Guests::Allowed;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        self.visit.enter(call).await?;
        let (filter, part) = (input.filter.unwrap_or_default(), input.page.unwrap_or(1).max(1));
        let listing = Listing { filter: filter.clone(), limit: usize::MAX, ..Listing::default() };
        let Listed { documents, total, unread } = self.visit.library.list(listing).await?;
        let mut packed = vec![String::new()];
        for line in documents.iter().map(|document| format!("\n{}", line(document))) {
            match packed
                .last_mut()
                .filter(|last| HEAD_CHARS + last.chars().count() + line.chars().count() <= call.budget)
            {
                Some(last) => *last += &line,
                None => packed.push(line),
            }
        }
        let parts = packed.len();
        let lines = packed.get(part - 1).ok_or(ToolProblem::NoSuchPart { part, parts })?;
        let matching =
            if filter.is_empty() { String::new() } else { format!(" that match \"{}\"", abridged(&filter, 80)) };
        let head = format!("The library has {total} documents{matching}, of which {unread} could not be read.");
        let text = head + lines;
        let list = NewSnapshot::new(format!("library:{part}:{filter}"), SourceKind::Document, "Library".into(), text);
        let remark = (parts > 1).then(|| format!("This is part {part} of {parts}. Pass `page` for another."));
        Ok(Output { remark: remark.unwrap_or_default(), ..Material::whole(list).into() })
    }
}

fn line(document: &LibraryDocument) -> String {
    let file = Path::new(&document.path).file_name().unwrap_or_default().to_string_lossy();
    let details = [
        Some(abridged(&document.title, 100)),
        (file != document.title).then(|| abridged(&file, 60)),
        document.author.as_ref().map(|author| abridged(author, 40)),
        document.published.clone(),
        document.doi.as_ref().map(|doi| format!("doi:{doi}")),
        (document.pages > 0).then(|| format!("{} pages", document.pages)),
        // The whole message would tell a hosted model the file's path.
        document.problem.as_ref().map(|problem| format!("not read: {}", problem.code().replace('_', " "))),
    ];
    format!("{}: {}", document_name(document), details.into_iter().flatten().collect::<Vec<_>>().join("; "))
}
