//! What a tool returns, and how that becomes a recorded outcome: sources numbered, files saved, pictures kept.

use std::sync::Arc;

use footnote_protocol::record::{CallStatus, Outcome};
use footnote_protocol::{Exhibit, Language, Problem, Result};
use footnote_store::DOWNLOADS;

use super::Context;
use crate::abridged;
use crate::material::{Material, number};

/// Of one call. The session's list has them all.
const FILES: usize = 100;
const PICTURES: usize = 20;
const PICTURE_MEGABYTES: usize = 10;

#[derive(Default)]
pub struct Output {
    pub materials: Vec<Material>,
    /// For the model, after the sources.
    pub remark: String,
    /// To be saved among the workspace's downloads.
    pub files: Vec<NewFile>,
    /// The paths of files that are in the workspace already.
    pub saved: Vec<String>,
    pub exhibits: Vec<Exhibit>,
    /// The call failed, and has this much to show for it.
    pub error: Option<Problem>,
}

#[derive(Clone)]
pub struct NewFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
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

    pub(super) fn into_outcome(self, context: Context<'_>, ms: u64) -> Result<Outcome> {
        let Self { materials, remark, files: new_files, saved: mut files, mut exhibits, mut error } = self;
        let (sources, excerpts) =
            number(&context.recorder.history, &context.recorder.session, &materials, context.budget)?;
        for file in new_files {
            match context.workspace()?.add(DOWNLOADS, &file.name, &file.bytes) {
                Ok(path) => files.push(path),
                Err(problem) => error = Some(problem),
            }
        }
        files.truncate(FILES);
        let (mut told, mut pictures) = (Vec::new(), 0);
        for path in &files {
            let bytes = context.workspace()?.read_whole(path, PICTURE_MEGABYTES).unwrap_or_default();
            let picture = if pictures < PICTURES { context.keep_picture(path, &bytes)? } else { None };
            let shown = if picture.is_some() { ", and shown to the user" } else { "" };
            told.push(format!("Saved in the workspace as {}{shown}.", abridged(path, 200)));
            pictures += usize::from(picture.is_some());
            exhibits.extend(picture.map(Exhibit::Picture));
        }
        told.truncate(PICTURES);
        let status = match &error {
            None => CallStatus::Ok,
            Some(Problem::Stopped) => CallStatus::Stopped,
            Some(Problem::NotApproved { .. }) => CallStatus::Refused,
            Some(_) => CallStatus::Failed,
        };
        let failure = error.as_ref().map(|problem| format!("Error: {}", Language::advise(problem))).unwrap_or_default();
        let parts = [failure, sources, remark, told.join("\n")];
        let text =
            parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
        Ok(Outcome { call: context.call, status, ms, text, excerpts, error, files, exhibits })
    }
}
