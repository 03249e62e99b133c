//! A session's files and pictures, for the front ends.

use std::path::{Path, PathBuf};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_protocol::window::WorkspaceFile;
use footnote_protocol::{FileProblem, Result};
use footnote_store::{picture_type, write_whole};

use crate::history::Sessions;

/// Code wrote these files, so only kinds that hold no script or macro are handed to the system.
const OPENED: [&str; 14] =
    ["png", "jpg", "jpeg", "gif", "webp", "pdf", "txt", "md", "csv", "tsv", "json", "xlsx", "docx", "pptx"];

fn can_open(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| OPENED.contains(&&*ending.to_lowercase()))
}

impl Sessions {
    /// Returns the folder of the session's files, which is made if it is not there.
    pub fn workspace(&self, session: &str) -> Result<PathBuf> {
        let workspace = self.history.workspace(session)?;
        workspace.make_folder("")?;
        Ok(workspace.path().into())
    }

    pub fn files(&self, session: &str) -> Result<Vec<WorkspaceFile>> {
        let files = self.history.workspace(session)?.files()?.into_iter();
        Ok(files.map(|(path, file)| WorkspaceFile { can_open: can_open(&path), path, bytes: file.bytes }).collect())
    }

    /// `path` is within the workspace.
    pub fn copy_out(&self, session: &str, path: &str, target: &Path) -> Result<()> {
        write_whole(target, self.history.workspace(session)?.read(path)?)
    }

    /// Returns the whole path of a file that the system may be asked to open.
    pub fn openable(&self, session: &str, path: &str) -> Result<PathBuf> {
        let workspace = self.history.workspace(session)?;
        workspace.read(path)?;
        can_open(path).then(|| workspace.path().join(path)).ok_or(FileProblem::NotOpened { path: path.into() }.into())
    }

    /// Returns the picture as a `data:` address.
    pub fn picture(&self, session: &str, id: &str) -> Result<String> {
        let bytes = self.history.picture(session, id)?;
        Ok(format!("data:{};base64,{}", picture_type(&bytes).unwrap_or_default(), BASE64_STANDARD.encode(&bytes)))
    }
}
