//! `list_files`, `read_file` and `write_file`, on the session's workspace.

use footnote_agent::{Context, Guests, Outgoing, Output, Reads, Tool};
use footnote_evidence::{Index, parts};
use footnote_protocol::{FileProblem, Problem, ReaderProblem, Result, SourceKind, Title, ToolProblem};
use footnote_services::documents::{Documents, is_picture_name};
use footnote_services::material::{Material, quoted};
use footnote_services::meaning::Meaning;
use footnote_services::tables::TablesOf;
use footnote_setup::blocking;
use footnote_store::{NewSnapshot, UPLOADS, inner_path};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::shared::{Wanted, WorkspaceTurn, listed_files, look_in_workspace, page_range, pages_of, portion};

const WRITTEN_MEGABYTES: usize = 10;

pub struct ListFiles {
    pub turn: WorkspaceTurn,
}

pub struct ReadFile {
    pub turn: WorkspaceTurn,
    pub documents: Documents,
    pub meaning: Meaning,
}

pub struct WriteFile {
    pub turn: WorkspaceTurn,
}

#[derive(Deserialize, JsonSchema)]
pub struct NoInput {}

#[derive(Deserialize, JsonSchema)]
pub struct ReadInput {
    path: String,
    question: Option<String>,
    /// A PDF's, such as "3-5".
    pages: Option<String>,
    page: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct WriteInput {
    path: String,
    content: String,
}

impl Tool for ListFiles {
    type Input = NoInput;
    const NAME: &str = "list_files";
    const TITLE: Title = Title::new("tool-list_files");
    const DESCRIPTION: &str = "Lists this session's files.";
    const READS: Reads = Reads::Session;
    const GUESTS: Guests = Guests::Refused;

    fn sends(&self, _input: &NoInput) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    async fn run(&self, _input: NoInput, call: Context<'_>) -> Result<Output> {
        let _alone = self.turn.lock().await;
        Ok(Output::remark(format!("The workspace holds: {}.", listed_files(&call.workspace()?.files()?))))
    }
}

impl Tool for ReadFile {
    type Input = ReadInput;
    const NAME: &str = "read_file";
    const TITLE: Title = Title::new("tool-read_file");
    const DESCRIPTION: &str = "Reads a file of this session, such as an attachment. Not for web pages.";
    const READS: Reads = Reads::Session;
    const GUESTS: Guests = Guests::Refused;

    fn sends(&self, _input: &ReadInput) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    async fn run(&self, input: ReadInput, call: Context<'_>) -> Result<Output> {
        let _alone = self.turn.lock().await;
        let (workspace, path) = (call.workspace()?, inner_path(&input.path)?);
        let is_attachment = path.starts_with(&format!("{UPLOADS}/"));
        if is_picture_name(&path) {
            return Ok(Material::whole(look_in_workspace(&self.documents, call, &path, 1).await?.snapshot).into());
        }
        let document = match self.documents.read_in_workspace(&workspace, &path, !is_attachment).await {
            Err(Problem::File(FileProblem::Missing { path })) => {
                return Err(FileProblem::NotInWorkspace { path, files: listed_files(&workspace.files()?) }.into());
            }
            Err(Problem::Reader(ReaderProblem::NoText { .. })) => {
                return Ok(Output::remark(format!("{path} is empty.")));
            }
            read => read?,
        };
        if is_attachment {
            let identity = call.document_with(&document.text)?.unwrap_or_else(|| format!("workspace:{path}"));
            let title = path.rsplit('/').next().unwrap_or_default().into();
            let snapshot = NewSnapshot {
                author: document.author,
                pages: document.pages,
                outline: document.outline,
                tables: document.tables,
                file: Some(path.clone()),
                ..NewSnapshot::new(identity, SourceKind::Document, title, document.text)
            };
            let output = if let Some(pages) = &input.pages {
                let pages = Some(page_range(pages, Self::NAME)?);
                let wanted = Wanted { pages, part: input.page, part_argument: "page", question: None };
                pages_of(&self.meaning, snapshot, wanted, call.budget).await?
            } else {
                portion(&self.meaning, snapshot, input.question.as_deref(), input.page, call.budget).await?
            };
            let shown = |Material { snapshot, spans }: &Material| TablesOf::file(snapshot, &path).shown_in(spans);
            let mut page_tables: Vec<_> = output.materials.iter().flat_map(shown).collect();
            // The largest tables came with the question already.
            let known = if page_tables.is_empty() { Vec::new() } else { call.tables()?.store.list()? };
            page_tables.retain(|new| known.iter().all(|old| old.origin != new.origin));
            return Ok(Output { page_tables, ..output });
        }
        // The model may have written any other file itself, and could then cite its own words.
        let (part, budget) = (input.page.unwrap_or(1).max(1), call.budget);
        blocking(move || {
            let parts = parts(&Index::new("", &document.text), budget);
            let span = *parts.get(part - 1).ok_or(ToolProblem::NoSuchPart { part, parts: parts.len() })?;
            let which = if parts.len() > 1 { format!(", part {part} of {}", parts.len()) } else { String::new() };
            Ok(Output::remark(format!(
                "{path}{which}, which is no source to cite:\n{}",
                quoted(&document.text, &[span])
            )))
        })
        .await
    }
}

impl Tool for WriteFile {
    type Input = WriteInput;
    const NAME: &str = "write_file";
    const TITLE: Title = Title::new("tool-write_file");
    const DESCRIPTION: &str = "Writes a text file for the user to keep. Not for the answer.";
    const READS: Reads = Reads::Session;
    const GUESTS: Guests = Guests::Refused;

    fn sends(&self, _input: &WriteInput) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    async fn run(&self, input: WriteInput, call: Context<'_>) -> Result<Output> {
        let _alone = self.turn.lock().await;
        if input.content.len() > WRITTEN_MEGABYTES << 20 {
            return Err(FileProblem::TooLarge { name: input.path, megabytes: WRITTEN_MEGABYTES }.into());
        }
        let path = inner_path(&input.path)?;
        call.workspace()?.write(&path, input.content.as_bytes())?;
        Ok(Output { saved: vec![path], ..Output::default() })
    }
}
