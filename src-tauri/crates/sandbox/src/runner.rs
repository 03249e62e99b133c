//! A proven way to run code.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footnote_protocol::{Problem, PythonProblem, Result};
use serde::{Deserialize, Serialize};

use crate::bubblewrap::Bubblewrap;
use crate::container::Containers;
use crate::folder::Folder;
use crate::policy::{Policy, UPLOADS};

#[derive(Clone, Debug)]
pub struct Runner {
    /// "bubblewrap", "Docker" or "Podman".
    pub engine: String,
    /// The modules worth naming that the code can import, the usual ones first.
    pub libraries: Vec<String>,
    pub(crate) way: Way,
    pub(crate) policy: Policy,
    pub(crate) font_list: Arc<str>,
    pub(crate) folder: Folder,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Both ends of it, in at most 64 KB.
    pub output: String,
    pub errors: String,
    /// Why the code did not run to a good end.
    pub problem: Option<Problem>,
}

/// An engine and a Python for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Way {
    Bubblewrap(Bubblewrap),
    Containers(Containers),
}

/// What one run needs, on any engine.
pub struct Job {
    pub policy: Policy,
    pub code: String,
    pub font_list: Arc<str>,
    pub workspace: PathBuf,
}

impl Runner {
    /// `workspace` has a folder `uploads`. Dropping the future ends the code. An error is the sandbox's own.
    pub async fn run(&self, code: &str, workspace: &Path) -> Result<Run> {
        let failed = |detail| Problem::from(PythonProblem::SandboxFailed { engine: self.engine.clone(), detail });
        let job = Job::new(self.policy, code, self.font_list.clone(), workspace).map_err(failed)?;
        // The proof no longer holds, so the next turn should look again.
        self.way.run(job, &self.folder).await.inspect_err(|_| self.folder.forget_proof()).map_err(failed)
    }
}

impl Way {
    pub async fn run(&self, job: Job, folder: &Folder) -> Result<Run, String> {
        match self {
            Self::Bubblewrap(bubblewrap) => bubblewrap.run(&job).await,
            Self::Containers(containers) => containers.run(job, folder.owners()).await,
        }
    }
}

impl Job {
    pub fn new(policy: Policy, code: &str, font_list: Arc<str>, workspace: &Path) -> Result<Self, String> {
        // An engine would follow a link, and mount whatever it leads to.
        if !fs::symlink_metadata(workspace.join(UPLOADS)).is_ok_and(|found| found.is_dir()) {
            return Err(format!("the workspace has no folder {UPLOADS}"));
        }
        let workspace = std::path::absolute(workspace).map_err(|error| error.to_string())?;
        Ok(Self { policy, code: code.into(), font_list, workspace })
    }
}
