//! The projects, as the front ends change them.

use footnote_library::{Collection, Library as Index};
use footnote_protocol::library::DocumentId;
use footnote_protocol::project::{Project, ProjectView};
use footnote_protocol::{Result, StoreProblem};

use super::access::Library;
use crate::config::INSTRUCTION_CHARS;

impl Library {
    /// Finds a project by its id or its name.
    pub async fn project(&self, name: &str) -> Result<Project> {
        let name = name.to_owned();
        self.with_index(move |index| index.project(&name)).await
    }

    /// A project with no id is created.
    pub async fn save_project(&self, project: Project) -> Result<Project> {
        if project.instructions.chars().count() > INSTRUCTION_CHARS {
            return Err(StoreProblem::InstructionsTooLong { limit: INSTRUCTION_CHARS }.into());
        }
        self.with_index(move |index| index.save_project(project)).await
    }

    pub async fn delete_project(&self, id: String) -> Result<()> {
        self.with_index(move |index| index.delete_project(&id)).await?;
        self.refresh(false);
        Ok(())
    }

    /// Says whether the project's questions may use a document.
    pub async fn tick(&self, project: String, document: DocumentId, is_ticked: bool) -> Result<()> {
        self.with_index(move |index| index.tick(&project, document, is_ticked)).await
    }
}

pub(super) fn project_views(index: &Index) -> Result<Vec<ProjectView>> {
    let view = |project: Project| {
        let own = Collection { project: Some(project.id.clone()), only_ticked: false };
        let (documents, unread) = index.counts(&own)?;
        Ok(ProjectView { project, roots: index.roots(&own)?, documents, unread })
    };
    index.projects()?.into_iter().map(view).collect()
}
