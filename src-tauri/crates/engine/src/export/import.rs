//! Restores sessions from a file that anyone may have written.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use footnote_protocol::record::Archive;
use footnote_protocol::{Result, SessionId, Snapshot, SourceId, SourceKind, abridged};
use footnote_setup::blocking;
use footnote_store::Arrival;
use serde::Serialize;

use super::archive::drop_thought;
use super::archive_file::{self, invalid, name_of};
use super::file::LeftOut;
use super::landing::{Landing, land};
use super::unpacking::Unpacking;
use super::zip_reading::{Manifest, ZipBackup, is_zip};
use super::{mentions, recheck, soundness};
use crate::engine::Engine;

const TITLE_CHARS: usize = 1000;

#[derive(Debug, Default)]
pub struct Import {
    pub sessions: Vec<Imported>,
    pub left_out: Vec<LeftOut>,
    /// Whether the backup's settings and library folders were taken. None if it has neither.
    pub took_setup: Option<bool>,
    /// These are the names of the file's projects.
    pub projects: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Imported {
    pub session: SessionId,
    pub title: String,
    pub landing: Landing,
    /// This counts the verdicts that its sources did not support.
    pub corrected: usize,
}

impl Import {
    fn add(&mut self, imported: Result<Imported, LeftOut>) {
        match imported {
            Ok(imported) => self.sessions.push(imported),
            Err(left_out) => self.left_out.push(left_out),
        }
    }
}

impl Engine {
    /// Takes an export or a backup. Each session comes whole or not at all, and it fails only if none comes.
    pub async fn import(&self, path: &Path) -> Result<Import> {
        let (engine, path) = (self.clone(), path.to_owned());
        // Two imports of one session would both find it new.
        let mut import =
            blocking(move || engine.config.home().exclusively("_import", || engine.import_now(&path))).await?;
        if import.sessions.is_empty() && import.left_out.len() == 1 {
            return Err(import.left_out.remove(0).problem);
        }
        Ok(import)
    }

    fn import_now(&self, path: &Path) -> Result<Import> {
        let mut import = Import::default();
        if !is_zip(path) {
            for archive in archive_file::read(path)? {
                import.add(archive.and_then(|archive| self.take_in(archive, path, |_| Ok(()))));
            }
            return Ok(import);
        }
        let mut backup = ZipBackup::open(path)?;
        // This comes first, since it is only done while there are no sessions.
        match self.restore_setup(&mut backup) {
            Ok(took_setup) => import.took_setup = took_setup,
            Err(problem) => import.left_out.push(LeftOut { name: "settings.toml".into(), problem }),
        }
        let projects = backup.manifest.shelf.projects.clone();
        match self.restore_shelf(&mut backup, import.took_setup == Some(true)) {
            Ok(()) => import.projects.extend(projects.iter().map(|project| project.name.clone())),
            Err(problem) => import.left_out.push(LeftOut { name: "library.db".into(), problem }),
        }
        for (session, title) in backup.sessions() {
            // The tables of a session that is here are written in place, so damage must be found before the first is.
            let sound = if self.sessions.history.has(&session)? { backup.verify(&session) } else { Ok(()) };
            let read = sound.and_then(|()| backup.session(&session));
            let read = read.map_err(|problem| LeftOut { name: name_of(&session, &title), problem });
            let imported = read.and_then(|(archive, contents)| {
                self.take_in(archive, path, |unpacking| backup.unpack(&session, contents, unpacking))
            });
            if let (Ok(imported), Some(project)) = (&imported, backup.project_of(&session))
                && self.sessions.history.summary(&imported.session)?.project.is_none()
            {
                self.sessions.history.move_to(&imported.session, Some(&project))?;
            }
            import.add(imported);
        }
        Ok(import)
    }

    /// Someone else's backup must not choose where a Footnote in use sends its questions, or which folders it reads.
    fn restore_setup(&self, backup: &mut ZipBackup<'_, std::fs::File>) -> Result<Option<bool>> {
        let (settings, Manifest { shelf, documents, .. }) = (backup.settings()?, &backup.manifest);
        let files = shelf.records.iter().flat_map(|(_, record)| &record.file);
        let mut paths = shelf.roots.iter().map(|root| &root.path).chain(files);
        if settings.trim().is_empty() && paths.all(|path| documents.contains(path)) {
            return Ok(None);
        } else if !self.sessions.first(1)?.is_empty() || self.library.is_in_use() {
            return Ok(Some(false));
        }
        self.config.restore_settings(&settings).map(|_| Some(true))
    }

    fn take_in(
        &self,
        archive: Archive,
        path: &Path,
        unpack: impl FnOnce(&mut Unpacking<'_>) -> Result<()>,
    ) -> Result<Imported, LeftOut> {
        let name = name_of(&archive.session, &archive.title);
        self.store(archive, path, unpack).map_err(|problem| LeftOut { name, problem })
    }

    fn store(
        &self,
        mut archive: Archive,
        path: &Path,
        unpack: impl FnOnce(&mut Unpacking<'_>) -> Result<()>,
    ) -> Result<Imported> {
        let history = &self.sessions.history;
        soundness::require_sound(&archive, path)?;
        let (landing, known_items, known_snapshots) = land(history, &mut archive)?;
        let (session, title) = (archive.session.clone(), abridged(&archive.title, TITLE_CHARS));
        let time = archive.items.last().map(|last| last.at).unwrap_or_default();
        let (staging, only_missing) = (history.staging(&session)?, landing == Landing::Present);
        let mut unpacking = Unpacking { staging, from: path, time, renamed: Vec::new(), only_missing };
        if only_missing {
            unpacking.add_embedded(&mut archive)?;
            unpack(&mut unpacking)?;
            unpacking.staging.place()?;
            // One that was just deleted, and is only hidden so far, is wanted after all.
            return self.sessions.restore(&session).map(|()| Imported { session, title, landing, corrected: 0 });
        }
        for item in &mut archive.items {
            drop_thought(&mut item.entry);
        }
        let corrected = recheck::correct_verdicts(&mut archive, known_items);
        let corrected = corrected.ok_or_else(|| invalid(path, "its verdicts are false"))?;
        let corrected = corrected + recheck::correct_cells(&mut archive.items[known_items..]);
        unpacking.add_embedded(&mut archive)?;
        unpack(&mut unpacking)?;
        mentions::rename(&mut archive, &unpacking.renamed);
        let identities = identities(&archive.snapshots);
        unpacking.staging.finish(&Arrival { archive, identities, known_items, known_snapshots })?;
        Ok(Imported { session, title, landing, corrected })
    }
}

/// An archive holds no identities, since a file's identity is its path. With these, a page or a table that comes up
/// again keeps its number.
fn identities(snapshots: &[Snapshot]) -> BTreeMap<SourceId, String> {
    let (mut identities, mut taken) = (BTreeMap::new(), HashSet::new());
    for Snapshot { source, kind, title, url, picture, .. } in snapshots {
        identities.entry(*source).or_insert_with(|| {
            let address = url.as_deref().and_then(|url| footnote_net::parse_address(url).ok());
            let natural = match kind {
                SourceKind::Page | SourceKind::Snippet => address.map(|url| footnote_net::canonical(&url)),
                SourceKind::Table => Some(format!("table:{title}")),
                SourceKind::Picture => picture.as_ref().map(|id| format!("picture:{id}")),
                SourceKind::Document | SourceKind::Computation => None,
            };
            natural
                .filter(|identity| taken.insert(identity.clone()))
                .unwrap_or_else(|| format!("imported source {source}"))
        });
    }
    identities
}
