//! Puts a session's files, tables and pictures where they wait to be imported.

use std::io::{self, Read};
use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_protocol::record::{Archive, ArchivedBytes, ArchivedTable};
use footnote_protocol::table::{Table, TableNote};
use footnote_protocol::{Problem, Result};
use footnote_services::tables::DATABASE;
use footnote_store::{Staging, picture_type, sha256};
use footnote_tables::{Catalogued, Tables};
use jiff::Timestamp;
use serde_json::Value;

use super::archive_file::invalid;

pub struct Unpacking<'a> {
    pub staging: Staging<'a>,
    /// The file that is imported.
    pub from: &'a Path,
    /// When the session was last used.
    pub time: Timestamp,
    /// The files that this system could not take under their own paths, with the paths that they got.
    pub renamed: Vec<(String, String)>,
    /// The session is here already, and gets only the files and tables that it has lost.
    pub only_missing: bool,
}

impl Unpacking<'_> {
    pub fn add_file(&mut self, path: &str, content: impl Read) -> Result<()> {
        if self.only_missing && self.staging.has_file(path) {
            return Ok(());
        }
        let got = self.staging.add_file(path, content, self.time).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput | io::ErrorKind::InvalidFilename => {
                invalid(self.from, &format!("{path}: {error}"))
            }
            _ => Problem::unwritable(Path::new(path), &error),
        })?;
        self.renamed.extend((got != path).then(|| (path.into(), got)));
        Ok(())
    }

    pub fn add_picture(&mut self, bytes: &[u8]) -> Result<()> {
        picture_type(bytes).ok_or_else(|| invalid(self.from, "a picture is no picture"))?;
        self.staging.add_picture(bytes)
    }

    pub fn add_table(&self, entry: Catalogued, rows: impl Iterator<Item = io::Result<Vec<Value>>>) -> Result<()> {
        let tables = Tables::at(&self.staging.tables_folder().join(DATABASE));
        if self.only_missing && tables.table(&entry.table.name).is_ok() { Ok(()) } else { tables.restore(entry, rows) }
    }

    /// Takes what a JSON export holds in itself.
    pub fn add_embedded(&mut self, archive: &mut Archive) -> Result<()> {
        let from = self.from;
        let decoded = |ArchivedBytes { hash, base64 }: &ArchivedBytes, name: &str| {
            let bytes = BASE64_STANDARD.decode(base64).ok().filter(|bytes| sha256(bytes) == *hash);
            bytes.ok_or_else(|| invalid(from, &format!("{name} does not match its hash")))
        };
        for file in std::mem::take(&mut archive.files) {
            self.add_file(&file.path, &decoded(&file.content, &file.path)?[..])?;
        }
        for picture in std::mem::take(&mut archive.pictures) {
            self.add_picture(&decoded(&picture, "a picture")?)?;
        }
        std::mem::take(&mut archive.tables).into_iter().try_for_each(|table| self.add_embedded_table(table))
    }

    fn add_embedded_table(&self, table: ArchivedTable) -> Result<()> {
        let ArchivedTable { name, origin, meaning, providers, mut notes, reading, columns, rows } = table;
        notes.retain(|note| matches!(note, TableNote::OddCells { .. }));
        notes.extend(providers.into_iter().map(|provider| TableNote::Credit { provider }));
        let table = Table { name, origin, columns, row_count: rows.len() as u64, meaning, notes };
        self.add_table(Catalogued { table, part: Some(String::new()), reading }, rows.into_iter().map(Ok))
    }
}
