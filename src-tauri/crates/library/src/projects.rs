//! Creates, changes and deletes projects.

use footnote_protocol::project::Project;
use footnote_protocol::{LibraryProblem, Result, abridged, one_line};
use rusqlite::{Connection, params};

use crate::collection::sweep;
use crate::{Library, new_id};

const NAME_CHARS: usize = 100;

impl Library {
    /// Lists them by name.
    pub fn projects(&self) -> Result<Vec<Project>> {
        self.read(all)
    }

    /// Finds a project by its id, or by its name in any case.
    pub fn project(&self, name: &str) -> Result<Project> {
        let found = self.projects()?.into_iter().find(|project| project.id == name || is_named(project, name));
        Ok(found.ok_or_else(|| LibraryProblem::NoSuchProject { name: abridged(name, NAME_CHARS) })?)
    }

    /// A project with no id is created.
    pub fn save_project(&self, project: Project) -> Result<Project> {
        let (name, id) = (one_line(&project.name), if project.id.is_empty() { new_id() } else { project.id });
        if !(1..=NAME_CHARS).contains(&name.chars().count()) {
            return Err(LibraryProblem::ProjectNameUnfit { limit: NAME_CHARS }.into());
        }
        let is_saved = self.write(|db| {
            if all(db)?.iter().any(|other| other.id != id && is_named(other, &name)) {
                return Ok(false);
            }
            db.execute("REPLACE INTO projects VALUES (?1, ?2, ?3)", params![id, name, project.instructions])?;
            Ok(true)
        })?;
        match is_saved {
            true => Ok(Project { id, name, instructions: project.instructions }),
            false => Err(LibraryProblem::ProjectExists { name }.into()),
        }
    }

    /// The text of its documents leaves the index, unless another collection has them. No file is touched.
    pub fn delete_project(&self, id: &str) -> Result<()> {
        self.write(|db| {
            for table in ["roots", "filed", "unticked"] {
                db.execute(&format!("DELETE FROM {table} WHERE project = ?1"), [id])?;
            }
            db.execute("DELETE FROM projects WHERE id = ?1", [id])?;
            sweep(db)
        })?;
        self.purge()
    }
}

pub(crate) fn is_named(project: &Project, name: &str) -> bool {
    project.name.to_lowercase() == one_line(name).to_lowercase()
}

pub(crate) fn all(db: &Connection) -> rusqlite::Result<Vec<Project>> {
    let mut query = db.prepare_cached("SELECT id, name, instructions FROM projects ORDER BY name COLLATE NOCASE")?;
    query.query_map([], |row| Ok(Project { id: row.get(0)?, name: row.get(1)?, instructions: row.get(2)? }))?.collect()
}
