//! How a session's files become tables, and how its tables become sources.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use footnote_evidence::ORIGIN_LEAD;
use footnote_process::OwnExecutable;
use footnote_protocol::record::Entry;
use footnote_protocol::table::{Reading, Table, TableChange};
use footnote_protocol::{Activity, Language, Problem, Result, SessionId, SourceKind, TableProblem};
use footnote_reader::Charset;
use footnote_record::view;
use footnote_store::{History, UPLOADS, Workspace};
use footnote_tables::{Data, Tables};

use super::formats::{Format, format_of};
use super::in_documents::PageTable;
use crate::FILE_MEGABYTES;
use crate::documents::isolated::{self, Task};
use crate::material::Material;

/// The model is shown this many rows of a table that it should query.
const SAMPLE_ROWS: usize = 5;
const LEAST_CHARS: usize = 600;
/// Python finds the tables in this folder of the workspace.
pub const FOR_PYTHON: &str = "tables";
/// This file is in the session's folder of tables.
pub const DATABASE: &str = "tables.db";

/// Every method blocks.
#[derive(Clone)]
pub struct SessionTables {
    pub store: Tables,
    pub workspace: Workspace,
    pub(super) history: Arc<History>,
    pub(super) session: SessionId,
}

impl SessionTables {
    pub fn of(history: &Arc<History>, session: &str) -> Result<Self> {
        let plain = Self {
            store: Tables::at(&history.tables_folder(session)?.join(DATABASE)),
            workspace: history.workspace(session)?,
            history: history.clone(),
            session: session.into(),
        };
        let upgrader = plain.clone();
        let store = plain.store.after_upgrade(move |older| {
            if let Err(problem) = upgrader.finish_upgrade(older) {
                tracing::warn!("the upgrade of some tables was not recorded: {}", problem.code());
            }
        });
        Ok(Self { store, ..plain })
    }

    /// Codes and merged labels that an older Footnote misread are still whole in the attachments, which never change.
    fn finish_upgrade(&self, older: &[Table]) -> Result<()> {
        // The older Footnote kept this list of the changes that the model had not heard of yet.
        let list = self.history.tables_folder(&self.session)?.join("changed");
        let mut changed: BTreeSet<String> =
            std::fs::read_to_string(&list).unwrap_or_default().lines().map(Into::into).collect();
        let origins: BTreeSet<&str> = older.iter().map(|table| table.origin.as_str()).collect();
        for path in origins.into_iter().filter(|path| path.split('/').next() == Some(UPLOADS)) {
            match self.store.reading(path).and_then(|reading| self.load_file(path, reading)) {
                Ok(tables) => changed.extend(tables.into_iter().map(|table| table.name)),
                // The table then stays as the upgrade made it.
                Err(problem) => tracing::warn!("an attached table was not read again: {}", problem.code()),
            }
        }
        for table in changed {
            self.record(&table, TableChange::Upgraded)?;
        }
        let _ = std::fs::remove_file(list);
        Ok(())
    }

    /// The model learns of the change from the record, with the next question.
    pub(super) fn record(&self, table: &str, change: TableChange) -> Result<()> {
        let parent = view::tip(&self.history.items(&self.session)?);
        self.history.append(&self.session, parent, Entry::TableChanged { table: table.into(), change })?;
        Ok(())
    }

    /// `path` is within the workspace.
    pub fn load_file(&self, path: &str, reading: Reading) -> Result<Vec<Table>> {
        let name = path.rsplit('/').next().unwrap_or_default();
        let format = format_of(name).ok_or_else(|| TableProblem::NotFromFile { name: name.into() })?;
        let load =
            |data: Data<'_>| self.store.load(name.rsplit_once('.').map_or(name, |(stem, _)| stem), path, data, reading);
        let bytes = || self.workspace.read_whole(path, FILE_MEGABYTES);
        match format {
            Format::Delimited => {
                let open = || self.workspace.read_within(path, FILE_MEGABYTES);
                let charset = Charset::of(open()?).map_err(|error| Problem::unreadable(path.as_ref(), &error))?;
                load(Data::DelimitedFile(&|| Ok(Box::new(charset.decoding(open().map_err(io::Error::other)?)?))))
            }
            Format::Json => load(Data::Json(&footnote_reader::decode(&bytes()?, None))),
            Format::Workbook => load(Data::Workbook(isolated::run_blocking(
                &OwnExecutable::current(),
                &bytes()?,
                name,
                Task::Workbook,
            )?)),
            Format::Sqlite => {
                self.workspace.read(path).and_then(|_| load(Data::Sqlite(&self.workspace.path().join(path))))
            }
        }
    }

    /// A table that cannot be loaded is still a part of its document's text, so that is no error.
    pub fn load_from_document(&self, tables: Vec<PageTable>) -> Vec<Table> {
        let load =
            |PageTable { name, origin, cells }| self.store.load(&name, &origin, Data::Cells(cells), Reading::default());
        tables.into_iter().flat_map(load).flatten().collect()
    }

    /// Returns sources for tables that came from outside, within about `chars` for all.
    pub fn sampled(&self, tables: &[Table], chars: usize) -> Result<Vec<Material>> {
        let source = |table: &Table| {
            self.source(table, &format!("{ORIGIN_LEAD}{}", table.origin), SAMPLE_ROWS, chars / tables.len())
        };
        tables.iter().map(source).collect()
    }

    /// Does the same for one table, with as many of its rows as fit.
    pub fn whole(&self, table: &Table, chars: usize) -> Result<Material> {
        self.source(table, &format!("{ORIGIN_LEAD}{}", table.origin), table.row_count as usize, chars)
    }

    /// `input` is the query or program that made the table, or else its origin after [`ORIGIN_LEAD`].
    pub fn source(&self, table: &Table, input: &str, rows: usize, chars: usize) -> Result<Material> {
        let mut material =
            Material::run(input, &self.store.describe(&table.name, rows, chars.max(LEAST_CHARS))?, usize::MAX);
        material.snapshot.identities = vec![format!("table:{}", table.name)];
        (material.snapshot.kind, material.snapshot.title) = (SourceKind::Table, table.name.clone());
        Ok(material)
    }

    /// Makes sources of the CSV and spreadsheet files among `paths`, which `code` wrote. One that is no table stays a
    /// file.
    pub fn written_by(&self, code: &str, paths: &[String], chars: usize) -> Result<Vec<Material>> {
        let data = paths.iter().filter(|path| matches!(format_of(path), Some(Format::Delimited | Format::Workbook)));
        let tables: Vec<Table> =
            data.take(8).flat_map(|path| self.load_file(path, Reading::default()).unwrap_or_default()).collect();
        tables.iter().map(|table| self.source(table, code, SAMPLE_ROWS, chars / tables.len())).collect()
    }

    /// Writes out the tables that `code` may open. Returns what a plain CSV file cannot say of those that it names.
    pub fn lay_out_for(&self, code: &str) -> Result<Vec<String>> {
        let tables = if code.contains(FOR_PYTHON) { self.store.list()? } else { Vec::new() };
        let names_one = tables.iter().any(|table| code.contains(&table.name));
        let mut cautions = Vec::new();
        for table in tables.iter().filter(|table| !names_one || code.contains(&table.name)) {
            let mut bytes = Vec::new();
            self.store.write_plain_csv(&table.name, &mut bytes)?;
            self.workspace.write(&format!("{FOR_PYTHON}/{}.csv", table.name), &bytes)?;
            if names_one {
                let columns: Vec<_> = table.columns.iter().map(|column| column.name.clone()).collect();
                cautions.extend(odd_cells(table, &columns));
                let codes = self.store.columns_of_codes(&table.name)?.into_iter();
                let advice =
                    |column| format!("In {}, “{column}” holds codes: read it as text, with dtype=str.", table.name);
                cautions.extend(codes.filter(|column| code.contains(column) && !code.contains("dtype")).map(advice));
            }
        }
        Ok(cautions)
    }
}

/// Returns what the model is told of the cells that anything made from `columns` leaves out.
pub fn odd_cells(table: &Table, columns: &[String]) -> Vec<String> {
    table.odd_cell_notes(columns).map(|note| Language::English.table_note(note)).collect()
}

/// Tells the timeline how the table was read.
pub fn reading_notes(table: &Table) -> impl Iterator<Item = Activity> {
    table.notes.iter().map(|note| Activity::TableRead { table: table.name.clone(), note: note.clone() })
}
