//! What a tool returns, and how that becomes a recorded outcome: sources numbered, files saved, pictures kept.

use std::io::Read;

use footnote_protocol::record::{CallStatus, Outcome};
use footnote_protocol::table::{Reading, Table};
use footnote_protocol::{AgentProblem, Exhibit, Language, McpProblem, Problem, Result, abridged};
use footnote_services::material::Material;
use footnote_services::tables::{Format, PageTable, format_of, reading_notes};
use footnote_services::web::NewFile;
use footnote_setup::blocking;
use footnote_store::{DOWNLOADS, Workspace, picture_type};

use super::context::Context;
use crate::sources::number_sources;

/// One call's outcome lists at most this many files. The session's own list has them all.
const FILES: usize = 100;
const PICTURES: usize = 20;
const PICTURE_MEGABYTES: usize = 10;
/// This many bytes are enough to recognise a picture.
const OPENING_BYTES: u64 = 512;

#[derive(Default)]
pub struct Output {
    pub materials: Vec<Material>,
    /// The model reads this after the sources.
    pub remark: String,
    /// These are saved among the workspace's downloads.
    pub files: Vec<NewFile>,
    /// These are the paths of files that are in the workspace already.
    pub saved: Vec<String>,
    pub exhibits: Vec<Exhibit>,
    /// These become tables of the session.
    pub page_tables: Vec<PageTable>,
    /// If this is set, the call failed. The other fields hold what it did before that.
    pub error: Option<Problem>,
}

impl From<Vec<Material>> for Output {
    fn from(materials: Vec<Material>) -> Self {
        Self { materials, ..Self::default() }
    }
}

impl From<Material> for Output {
    fn from(material: Material) -> Self {
        vec![material].into()
    }
}

impl From<Problem> for Output {
    fn from(problem: Problem) -> Self {
        Self { error: Some(problem), ..Self::default() }
    }
}

impl Output {
    pub fn remark(remark: String) -> Self {
        Self { remark, ..Self::default() }
    }

    /// Saves the downloads, and makes sources of the tables in them and on the page.
    async fn take_in(&mut self, context: Context<'_>) -> Result<Vec<Material>> {
        let (files, page_tables) = (std::mem::take(&mut self.files), std::mem::take(&mut self.page_tables));
        if files.is_empty() && page_tables.is_empty() {
            return Ok(Vec::new());
        }
        let (store, budget) = (context.tables()?, context.budget);
        let (paths, tables, materials, causes) = blocking(move || {
            let paths = files
                .iter()
                .map(|file| store.workspace.add(DOWNLOADS, &file.name, &file.bytes))
                .collect::<Result<Vec<_>>>()?;
            let (mut tables, mut causes) = (Vec::<Table>::new(), Vec::new());
            // What is no table stays a file, or a part of its page. Most JSON was never meant as one.
            for path in &paths {
                match store.load_file(path, Reading::default()) {
                    Ok(loaded) => tables.extend(loaded),
                    Err(problem) if is_meant_as_table(path) => causes.push(Language::advise(&problem)),
                    Err(_) => {}
                }
            }
            tables.extend(store.load_from_document(page_tables));
            let materials = store.sampled(&tables, budget / 3)?;
            Ok((paths, tables, materials, causes))
        })
        .await?;
        if !tables.is_empty() && causes.is_empty() && paths.iter().any(|path| is_meant_as_table(path)) {
            // The file's text would only invite the model to count by eye.
            (self.materials, self.remark) = Default::default();
        }
        self.remark.extend(causes.iter().map(|cause| format!("\nNo table was made of the download. {cause}")));
        for note in tables.iter().flat_map(reading_notes) {
            context.note(note)?;
        }
        self.exhibits.extend(tables.into_iter().map(|table| Exhibit::Table { name: table.name }));
        self.saved.extend(paths);
        Ok(materials)
    }

    pub(super) async fn into_outcome(mut self, context: Context<'_>, ms: u64) -> Result<Outcome> {
        let tables = match self.take_in(context).await {
            Ok(tables) => tables,
            Err(problem) => {
                self.error = Some(problem);
                Vec::new()
            }
        };
        let Self { materials, remark, saved: mut files, mut exhibits, error, .. } = self;
        let (history, session) = (&context.recorder.history, &context.recorder.session);
        let (sources, mut excerpts) = number_sources(history, session, &materials, context.budget)?;
        let (tables, more) = number_sources(history, session, &tables, context.budget)?;
        excerpts.extend(more);
        let is_chart = exhibits.iter().any(|exhibit| matches!(exhibit, Exhibit::Chart { .. }));
        files.truncate(FILES);
        let (mut told, mut pictures) = (Vec::new(), 0);
        for path in &files {
            let bytes = if pictures < PICTURES && !is_chart { picture_at(&context.workspace()?, path) } else { None };
            let picture = bytes.map(|bytes| context.keep_picture(path, &bytes)).transpose()?.flatten();
            let shown = if picture.is_some() { ", and shown to the user" } else { "" };
            told.push(format!("Saved in the workspace as {}{shown}.", abridged(path, 200)));
            pictures += usize::from(picture.is_some());
            exhibits.extend(picture.map(Exhibit::Picture));
        }
        told.truncate(PICTURES);
        let status = match &error {
            None => CallStatus::Ok,
            Some(Problem::Stopped) => CallStatus::Stopped,
            Some(
                Problem::Agent(AgentProblem::NotApproved { .. } | AgentProblem::QueryNotApproved { .. })
                | Problem::Mcp(McpProblem::NotApproved { .. }),
            ) => CallStatus::Refused,
            Some(_) => CallStatus::Failed,
        };
        let failure = error.as_ref().map(|problem| format!("Error: {}", Language::advise(problem))).unwrap_or_default();
        let parts = [failure, sources, remark, tables, told.join("\n")];
        let text =
            parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
        Ok(Outcome { call: context.call, status, ms, text, excerpts, error, files, exhibits })
    }
}

fn is_meant_as_table(path: &str) -> bool {
    format_of(path).is_some_and(|format| format != Format::Json)
}

/// Returns None for a file that is no picture. Only the start of such a file is read.
fn picture_at(workspace: &Workspace, path: &str) -> Option<Vec<u8>> {
    let mut opening = Vec::new();
    workspace.read(path).ok()?.take(OPENING_BYTES).read_to_end(&mut opening).ok()?;
    picture_type(&opening)?;
    workspace.read_whole(path, PICTURE_MEGABYTES).ok()
}
