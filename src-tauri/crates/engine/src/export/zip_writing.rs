//! Writes the complete backup: every session with its tables and files, the settings, the projects and the records.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use footnote_protocol::project::ProjectId;
use footnote_protocol::{Problem, Result, SessionSummary};
use footnote_services::tables::SessionTables;
use footnote_setup::blocking;
use footnote_store::write_whole_with;
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::archive::pictures_of;
use super::archive_file::{BACKUP_FORMAT, name_of};
use super::file::LeftOut;
use super::mentions::{Listed, with_portable_paths};
use super::shelving::narrow_to_files;
use super::zip_reading::{
    CONTENTS, Contents, ListedSession, MANIFEST, Manifest, RECORD, SETTINGS, VERSION, ZipBackup, document_entry, entry,
    file_entry, picture_entry, table_entry,
};
use crate::engine::Engine;
use crate::history::Sessions;

impl Engine {
    /// `target` is replaced only once the backup has been read back. Returns what could not be read, and is not in it.
    pub async fn back_up(&self, target: &Path) -> Result<Vec<LeftOut>> {
        self.write_zip(target, None).await
    }

    /// Does the same for one project, with its sessions and the files of its documents.
    pub async fn export_project(&self, name: &str, target: &Path) -> Result<Vec<LeftOut>> {
        let id = self.library.project(name).await?.id;
        let documents = self.library.within(Some(id.clone())).readable().await?;
        let files =
            documents.into_iter().map(|(document, _)| PathBuf::from(document.path)).filter(|path| path.is_absolute());
        self.write_zip(target, Some((id, files.collect()))).await
    }

    async fn write_zip(&self, target: &Path, project: Option<(ProjectId, Vec<PathBuf>)>) -> Result<Vec<LeftOut>> {
        let (engine, target) = (self.clone(), target.to_owned());
        blocking(move || {
            write_whole_with(&target, |file| {
                let mut left_out = engine.write_backup(file, &target, project)?;
                let mut written = ZipBackup::read(&*file, &target)?;
                for (session, title) in written.sessions() {
                    let fault = written.verify(&session).err();
                    left_out.extend(fault.map(|problem| LeftOut { name: name_of(&session, &title), problem }));
                }
                Ok(left_out)
            })
        })
        .await
    }

    fn write_backup(
        &self,
        file: &File,
        target: &Path,
        project: Option<(ProjectId, Vec<PathBuf>)>,
    ) -> Result<Vec<LeftOut>> {
        let zip = ZipWriter::new(BufWriter::with_capacity(1 << 16, file));
        let mut packing = Packing { zip, target, left_out: Vec::new() };
        let mut manifest = Manifest { format: BACKUP_FORMAT.into(), version: VERSION, ..Manifest::default() };
        let mut summaries =
            project.as_ref().map_or_else(|| self.sessions.all(), |(id, _)| self.sessions.in_project(id))?;
        summaries.sort_by_key(|summary| summary.updated);
        for SessionSummary { session, title, project, .. } in summaries {
            if packing.add_session(&self.sessions, &session, &name_of(&session, &title))? {
                manifest.sessions.push(ListedSession { session, title, project });
            }
        }
        manifest.shelf = packing.unless_unreadable("library.db", self.library.shelf()).unwrap_or_default();
        let (documents, settings) = match project {
            Some((id, files)) => {
                narrow_to_files(&mut manifest.shelf, &id, &files);
                (files, String::new())
            }
            None => {
                // The user's own files are not Footnote's to back up, but the papers that it keeps are nowhere else.
                let papers = WalkDir::new(self.library.papers_folder()).into_iter().flatten().map(DirEntry::into_path);
                let settings = packing.unless_unreadable(SETTINGS, self.config.settings_without_secrets());
                (papers.filter(|path| path.is_file()).collect(), settings.unwrap_or_default())
            }
        };
        for (position, path) in documents.iter().enumerate() {
            let copy = |out: &mut dyn Write| {
                File::open(path)
                    .and_then(|mut file| io::copy(&mut file, out))
                    .map(drop)
                    .map_err(|error| Problem::unreadable(path, &error))
            };
            let is_in = packing.add_if_readable(
                &document_entry(position),
                Packed::AsItIs,
                &path.display().to_string(),
                copy,
            )?;
            manifest.documents.push(if is_in { path.clone() } else { PathBuf::new() });
        }
        packing.add(SETTINGS, Packed::Tightly, |out| out.write_all(settings.as_bytes()))?;
        packing.add_json(MANIFEST, &manifest)?;
        let finished = packing.zip.finish().map_err(io::Error::from).and_then(|mut out| out.flush());
        finished.map_err(|error| Problem::unwritable(target, &error))?;
        Ok(packing.left_out)
    }
}

/// Attachments and pictures are mostly compressed already.
#[derive(Clone, Copy)]
enum Packed {
    Tightly,
    AsItIs,
}

struct Packing<'a> {
    zip: ZipWriter<BufWriter<&'a File>>,
    target: &'a Path,
    left_out: Vec<LeftOut>,
}

impl Packing<'_> {
    /// A backup is most wanted when something is wrong, so only a failure to write it is an error. Returns whether the
    /// session is in it.
    fn add_session(&mut self, sessions: &Sessions, session: &str, name: &str) -> Result<bool> {
        let read =
            sessions.record(session).and_then(|record| Ok((record, SessionTables::of(&sessions.history, session)?)));
        let Some((mut record, stored)) = self.unless_unreadable(name, read) else { return Ok(false) };
        let mut contents = Contents::default();
        let files = self.unless_unreadable(name, stored.workspace.every_file()).unwrap_or_default();
        for Listed { file, path, .. } in with_portable_paths(&mut record, files) {
            let copy = |out: &mut dyn Write| {
                let mut content = io::BufReader::with_capacity(1 << 16, stored.workspace.read_listed(&file)?);
                io::copy(&mut content, out).map(drop).map_err(|error| Problem::unreadable(&file, &error))
            };
            if self.add_if_readable(&file_entry(session, &path), Packed::AsItIs, &format!("{name}: {path}"), copy)? {
                contents.files.push(path);
            }
        }
        for table in self.unless_unreadable(name, stored.store.catalogued()).unwrap_or_default() {
            let (own, shown) = (&table.table.name, format!("{name}: {}", table.table.name));
            let copy = |out: &mut dyn Write| stored.store.write_rows(own, out);
            if self.add_if_readable(&table_entry(session, &table), Packed::Tightly, &shown, copy)? {
                contents.tables.push(table);
            }
        }
        for id in pictures_of(&record) {
            // A session from an early export has none of the pictures that it names.
            if let Ok(bytes) = sessions.history.picture(session, &id) {
                self.add(&picture_entry(session, &id), Packed::AsItIs, |out| out.write_all(&bytes))?;
                contents.pictures.push(id);
            }
        }
        self.add_json(&entry(session, CONTENTS), &contents)?;
        self.add_json(&entry(session, RECORD), &record).map(|()| true)
    }

    fn unless_unreadable<T>(&mut self, name: &str, read: Result<T>) -> Option<T> {
        read.map_err(|problem| self.left_out.push(LeftOut { name: name.into(), problem })).ok()
    }

    fn add_if_readable(
        &mut self,
        entry: &str,
        packed: Packed,
        name: &str,
        copy: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<bool> {
        let mut copied = Ok(());
        self.add(entry, packed, |out| {
            let mut watched = Watched { out, failure: None };
            copied = copy(&mut watched);
            watched.failure.map_or(Ok(()), Err)
        })?;
        // What was written of it stays in the file, and nothing lists it.
        Ok(self.unless_unreadable(name, copied).is_some())
    }

    fn add_json(&mut self, entry: &str, value: &impl Serialize) -> Result<()> {
        self.add(entry, Packed::Tightly, |out| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            serde_json::to_writer(&mut out, value)?;
            out.flush()
        })
    }

    fn add(&mut self, entry: &str, packed: Packed, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let options = SimpleFileOptions::default().large_file(true);
        let options = match packed {
            Packed::Tightly => options.compression_method(CompressionMethod::Deflated).compression_level(Some(2)),
            Packed::AsItIs => options.compression_method(CompressionMethod::Stored),
        };
        let written = self.zip.start_file(entry, options).map_err(io::Error::from).and_then(|()| write(&mut self.zip));
        written.map_err(|error| Problem::unwritable(self.target, &error))
    }
}

/// Tells a failure to write the backup from a failure to read what goes into it.
struct Watched<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| self.failure.insert(error).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
