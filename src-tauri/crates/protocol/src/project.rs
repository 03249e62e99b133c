//! Projects, and the records that describe documents.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::library::Root;
use crate::{Pagination, Problem, Work};

pub type ProjectId = String;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Project {
    pub id: ProjectId,
    pub name: String,
    /// These are given to the model after the user's own standing instructions.
    pub instructions: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProjectView {
    #[serde(flatten)]
    pub project: Project,
    pub roots: Vec<Root>,
    pub documents: usize,
    pub unread: usize,
}

/// What is known of a work that the user keeps. It is a document of the library, with a file or without.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub work: Work,
    /// Its abstract.
    pub summary: String,
    pub page: Option<SavedPage>,
    pub file: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedPage {
    pub text: String,
    pub pages: Pagination,
}

/// What came of importing a file of references.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct RecordsImported {
    pub added: usize,
    /// These were there already, and gave their details to the earlier record.
    pub merged: usize,
    pub with_file: usize,
    /// The entries that were left out, and the files that were not found.
    pub faults: Vec<Problem>,
}

impl std::ops::AddAssign for RecordsImported {
    fn add_assign(&mut self, more: Self) {
        self.added += more.added;
        self.merged += more.merged;
        self.with_file += more.with_file;
        self.faults.extend(more.faults);
    }
}
