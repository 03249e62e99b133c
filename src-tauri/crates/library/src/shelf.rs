//! All that the user put in the library and that cannot be read again from their files. Backups hold it.

use std::collections::HashMap;
use std::path::PathBuf;

use footnote_protocol::Result;
use footnote_protocol::project::{Project, Record};
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use crate::records::{self, RECORD_COLUMNS, RECORD_LEAD};
use crate::{Library, projects};

/// Wherever it names a project, the empty text stands for the library itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shelf {
    #[serde(rename = "library")]
    pub roots: Vec<ShelvedRoot>,
    pub projects: Vec<Project>,
    /// Each comes after its id.
    pub records: Vec<(String, Record)>,
    /// Each is a record, a project and the file that the record came in.
    pub filed: Vec<(String, String, String)>,
    /// Each is a project and a document's path.
    pub unticked: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShelvedRoot {
    pub path: PathBuf,
    pub is_folder: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub project: String,
}

fn rows<T>(db: &Connection, query: &str, read: fn(&Row<'_>) -> rusqlite::Result<T>) -> rusqlite::Result<Vec<T>> {
    db.prepare(query)?.query_map([], read)?.collect()
}

impl Shelf {
    /// Reads a library's file of any version, without writing to it.
    pub fn read(db: &Connection) -> rusqlite::Result<Self> {
        let roots = Self::roots_in(db)?;
        if db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? < 4 {
            return Ok(Self { roots, ..Self::default() });
        }
        Ok(Self {
            roots,
            projects: projects::all(db)?,
            records: rows(db, &format!("SELECT {RECORD_COLUMNS} FROM records"), records::read)?,
            filed: rows(db, "SELECT record, project, origin FROM filed", |row| row.try_into())?,
            unticked: rows(db, "SELECT project, path FROM unticked", |row| row.try_into())?,
        })
    }

    pub(crate) fn roots_in(db: &Connection) -> rusqlite::Result<Vec<ShelvedRoot>> {
        rows(db, "SELECT * FROM roots ORDER BY path", |row| {
            let (path, project) = (row.get::<_, String>(0)?.into(), row.get(2).unwrap_or_default());
            Ok(ShelvedRoot { path, is_folder: row.get(1)?, project })
        })
    }

    pub fn keep_only(&mut self, project: &str) {
        self.roots.retain(|root| root.project == project);
        self.projects.retain(|own| own.id == project);
        self.filed.retain(|(_, own, _)| own == project);
        self.unticked.retain(|(own, _)| own == project);
        let is_under_a_root = |file: &PathBuf| self.roots.iter().any(|root| file.starts_with(&root.path));
        self.records.retain(|(id, record)| {
            self.filed.iter().any(|(own, ..)| own == id) || record.file.as_ref().is_some_and(is_under_a_root)
        });
    }
}

impl Library {
    /// Adds to what is here. A project whose name is taken gets a number.
    pub fn restore(&self, Shelf { roots, projects, records, filed, unticked }: Shelf) -> Result<()> {
        self.write(|db| {
            for Project { id, name, instructions } in projects {
                let known = projects::all(db)?;
                let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
                let name = names.find(|name| !known.iter().any(|other| projects::is_named(other, name)));
                db.execute("INSERT OR IGNORE INTO projects VALUES (?1, ?2, ?3)", params![id, name, instructions])?;
            }
            let is_kept = "WHERE ?3 = '' OR ?3 IN (SELECT id FROM projects)";
            for ShelvedRoot { path, is_folder, project } in roots {
                let row = params![path.to_string_lossy(), is_folder, project];
                db.execute(&format!("INSERT OR IGNORE INTO roots SELECT ?1, ?2, ?3 {is_kept}"), row)?;
            }
            let mut ids = HashMap::new();
            for (id, record) in records {
                ids.insert(id.clone(), records::merge(db, None, id, record)?);
            }
            for (record, project, origin) in filed {
                let Some(record) = ids.get(&record) else { continue };
                db.execute(
                    &format!("INSERT OR IGNORE INTO filed SELECT ?1, ?3, ?2 {is_kept}"),
                    [record, &origin, &project],
                )?;
            }
            for (project, path) in unticked {
                let merged = path.strip_prefix(RECORD_LEAD).and_then(|id| ids.get(id));
                let path = merged.map(|id| format!("{RECORD_LEAD}{id}")).unwrap_or(path);
                db.execute("INSERT OR IGNORE INTO unticked VALUES (?1, ?2)", [project, path])?;
            }
            // A record that only corrects a file waits for that file to be read.
            let waiting =
                "DELETE FROM documents WHERE path = 'record:' || record AND record NOT IN (SELECT record FROM filed)";
            db.execute(waiting, []).map(drop)
        })
    }
}
