//! A picture among the session's files, as a source.

use footnote_agent::Context;
use footnote_protocol::{FileProblem, Problem, Result};
use footnote_services::FILE_MEGABYTES;
use footnote_services::documents::{Documents, Look, Looked};
use footnote_setup::blocking;
use footnote_store::UPLOADS;

use super::workspace::listed_files;

/// `path` is within the workspace.
pub async fn look_in_workspace(documents: &Documents, call: Context<'_>, path: &str, number: usize) -> Result<Looked> {
    let (workspace, file) = (call.workspace()?, path.to_owned());
    let bytes = blocking(move || match workspace.read_whole(&file, FILE_MEGABYTES) {
        Err(Problem::File(FileProblem::Missing { path })) => {
            Err(FileProblem::NotInWorkspace { path, files: listed_files(&workspace.files()?) }.into())
        }
        read => read,
    });
    let name = path.rsplit('/').next().unwrap_or_default();
    let mut looked = documents.look(Look { bytes: &bytes.await?, name, number }).await?;
    // The model could draw its own words into a plot, and then cite them as found.
    if !call.is_from_outside(path)? {
        looked.snapshot.text.clear();
    }
    looked.snapshot.file = path.starts_with(&format!("{UPLOADS}/")).then(|| path.into());
    Ok(looked)
}
