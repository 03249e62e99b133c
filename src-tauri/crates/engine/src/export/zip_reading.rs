//! The zip backup's layout, and how it is read: an entry at a time, so that its size does not matter.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use footnote_library::Shelf;
use footnote_protocol::record::Archive;
use footnote_protocol::{Problem, Result, SessionId};
use footnote_tables::Catalogued;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use super::archive_file::{self, BACKUP_FORMAT, MEGABYTES, check_size, invalid, newer};
use super::soundness::{self, TABLES};
use super::unpacking::Unpacking;

/// Version 1 is the backup in one JSON file.
pub const VERSION: u32 = 2;
pub const MANIFEST: &str = "backup.json";
pub const SETTINGS: &str = "settings.toml";
pub const RECORD: &str = "session.json";
pub const CONTENTS: &str = "contents.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub format: String,
    pub version: u32,
    /// Oldest first.
    pub sessions: Vec<ListedSession>,
    #[serde(flatten)]
    pub shelf: Shelf,
    /// These are the paths that the documents in the zip had.
    pub documents: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct ListedSession {
    pub session: SessionId,
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
}

/// What lies beside a session's record.
#[derive(Default, Serialize, Deserialize)]
pub struct Contents {
    pub files: Vec<String>,
    pub pictures: Vec<String>,
    pub tables: Vec<Catalogued>,
}

pub fn entry(session: &str, name: &str) -> String {
    format!("sessions/{session}/{name}")
}

pub fn file_entry(session: &str, path: &str) -> String {
    entry(session, &format!("files/{path}"))
}

pub fn picture_entry(session: &str, id: &str) -> String {
    entry(session, &format!("pictures/{id}"))
}

pub fn table_entry(session: &str, table: &Catalogued) -> String {
    entry(session, &format!("tables/{}.jsonl", table.table.name))
}

pub fn document_entry(position: usize) -> String {
    format!("documents/{position}")
}

pub fn is_zip(path: &Path) -> bool {
    let mut opening = [0; 2];
    // Looking into a pipe would take its first bytes away.
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut opening)).is_ok() && opening == *b"PK"
}

pub struct ZipBackup<'a, R> {
    zip: ZipArchive<BufReader<R>>,
    path: &'a Path,
    pub manifest: Manifest,
}

impl<'a> ZipBackup<'a, File> {
    pub fn open(path: &'a Path) -> Result<Self> {
        Self::read(File::open(path).map_err(|error| Problem::unreadable(path, &error))?, path)
    }
}

impl<'a, R: Read + Seek> ZipBackup<'a, R> {
    /// `path` is the file's name in errors.
    pub fn read(file: R, path: &'a Path) -> Result<Self> {
        let zip = ZipArchive::new(BufReader::with_capacity(1 << 16, file));
        let mut zip = zip.map_err(|error| invalid(path, &error.to_string()))?;
        // Entries that share their bytes could fill any disk from a small file.
        if zip.has_overlapping_entries().unwrap_or(true) {
            return Err(invalid(path, "its entries overlap"));
        }
        let mut backup = Self { zip, path, manifest: Manifest::default() };
        backup.manifest = backup.json(MANIFEST)?;
        match &backup.manifest {
            Manifest { format, .. } if format != BACKUP_FORMAT => {
                Err(invalid(path, &format!("its format is “{format}”")))
            }
            Manifest { version, .. } if *version > VERSION => Err(newer(path)),
            _ => Ok(backup),
        }
    }

    /// Returns their ids and titles.
    pub fn sessions(&self) -> Vec<(SessionId, String)> {
        self.manifest.sessions.iter().map(|one| (one.session.clone(), one.title.clone())).collect()
    }

    pub fn project_of(&self, session: &str) -> Option<String> {
        self.manifest.sessions.iter().find(|listed| listed.session == session)?.project.clone()
    }

    pub fn settings(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.whole(SETTINGS)?).into())
    }

    pub fn session(&mut self, session: &str) -> Result<(Archive, Contents)> {
        let mut contents: Contents = self.json(&entry(session, CONTENTS))?;
        if contents.tables.len() > TABLES {
            return Err(invalid(self.path, "it has too many tables"));
        }
        for names in [&mut contents.files, &mut contents.pictures] {
            names.sort();
            names.dedup();
        }
        Ok((archive_file::parse(&self.whole(&entry(session, RECORD))?, self.path)?, contents))
    }

    pub fn unpack(&mut self, session: &str, contents: Contents, unpacking: &mut Unpacking<'_>) -> Result<()> {
        for path in contents.files {
            unpacking.add_file(&path, self.reader(&file_entry(session, &path))?)?;
        }
        for id in contents.pictures {
            unpacking.add_picture(&self.whole(&picture_entry(session, &id))?)?;
        }
        for table in contents.tables {
            let lines = self.reader(&table_entry(session, &table))?.lines();
            unpacking.add_table(table, lines.map(|line| Ok(serde_json::from_str(&line?)?)))?;
        }
        Ok(())
    }

    /// Reads every byte of the session against its checksum, and its record as an import would.
    pub fn verify(&mut self, session: &str) -> Result<()> {
        let ((archive, Contents { files, pictures, tables }), path) = (self.session(session)?, self.path);
        soundness::require_sound(&archive, path)?;
        let names = files.iter().map(|file| file_entry(session, file));
        let names = names.chain(pictures.iter().map(|id| picture_entry(session, id)));
        for name in names.chain(tables.iter().map(|table| table_entry(session, table))) {
            let read = io::copy(&mut self.reader(&name)?, &mut io::sink());
            read.map_err(|error| invalid(path, &format!("{name}: {error}")))?;
        }
        Ok(())
    }

    pub fn reader(&mut self, name: &str) -> Result<impl BufRead + use<'_, 'a, R>> {
        let entry = self.zip.by_name(name).map_err(|error| invalid(self.path, &format!("{name}: {error}")))?;
        Ok(BufReader::with_capacity(1 << 16, entry))
    }

    fn whole(&mut self, name: &str) -> Result<Vec<u8>> {
        let (mut bytes, path) = (Vec::new(), self.path);
        let read = self.reader(name)?.take((MEGABYTES << 20) as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| invalid(path, &format!("{name}: {error}")))?;
        check_size(&bytes, name).map(|()| bytes)
    }

    fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        serde_json::from_slice(&self.whole(name)?).map_err(|error| invalid(self.path, &format!("{name}: {error}")))
    }
}
