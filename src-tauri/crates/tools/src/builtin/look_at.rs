//! Shows the model a picture, a page of a PDF or a document's figure.

use std::sync::Arc;
use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_net::{parse_address, without_fragment};
use footnote_protocol::{AgentProblem, LibraryProblem, Result, Title, abridged};
use footnote_services::documents::{Documents, Look, Looked};
use footnote_services::library::document_id;
use footnote_services::material::Material;
use footnote_services::web::Pages;
use footnote_store::inner_path;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::{Visit, WorkspaceTurn, look_in_workspace};

pub struct LookAt {
    pub documents: Documents,
    pub turn: WorkspaceTurn,
    /// This is None if the turn is offline.
    pub pages: Option<Arc<Pages>>,
    /// This is None if the library is empty or left out.
    pub visit: Option<Arc<Visit>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    path: Option<String>,
    /// Such as doc12.
    document: Option<String>,
    url: Option<String>,
    /// A PDF's page, or which picture of a document.
    page: Option<usize>,
}

impl Tool for LookAt {
    type Input = Input;
    const NAME: &str = "look_at";
    const TITLE: Title = Title::new("tool-look_at");
    const DESCRIPTION: &str = "Shows you a picture, screenshot, plot, PDF page or document's figure. Not for text.";
    const READS: Reads = Reads::PrivateWith("document");
    const GUESTS: Guests = Guests::Refused;

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(90), ..Policy::default() }
    }

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        match (given(&input.url), &self.pages) {
            (Some(url), Some(pages)) => pages.judged(url).map(Outgoing::Open),
            _ => Ok(Outgoing::Nothing),
        }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let number = input.page.unwrap_or(1).max(1);
        let Looked { snapshot, count } = if let Some(path) = given(&input.path) {
            let _alone = self.turn.lock().await;
            look_in_workspace(&self.documents, call, &inner_path(path)?, number).await?
        } else if let (Some(name), Some(visit)) = (given(&input.document), &self.visit) {
            visit.enter(call).await?;
            let id = document_id(name).ok_or(LibraryProblem::NoSuchDocument { id: abridged(name, 80) })?;
            visit.library.require_own(id).await?;
            self.documents.look_at_file(&visit.library.file_of(id)?, number).await?
        } else if let (Some(url), Some(pages)) = (given(&input.url), &self.pages) {
            let download = pages.download(&parse_address(url)?).await?;
            let look = Look { bytes: &download.bytes, name: &download.file_name(), number };
            let mut looked = self.documents.look(look).await?;
            looked.snapshot.url = Some(without_fragment(&download.url));
            looked
        } else {
            let offered =
                [Some("path"), self.visit.as_ref().and(Some("document")), self.pages.as_ref().and(Some("url"))];
            let detail = format!("give one of: {}", offered.into_iter().flatten().collect::<Vec<_>>().join(", "));
            return Err(AgentProblem::BadArguments { tool: Self::NAME.into(), detail }.into());
        };
        let remark = (count > 1).then(|| format!("This is number {number} of {count}. Pass `page` for another."));
        Ok(Output { remark: remark.unwrap_or_default(), ..Material::whole(snapshot).into() })
    }
}

/// Some models fill the arguments that they do not use with empty text.
fn given(argument: &Option<String>) -> Option<&str> {
    argument.as_deref().map(str::trim).filter(|text| !text.is_empty())
}
