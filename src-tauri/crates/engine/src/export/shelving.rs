//! The projects, records and documents of a zip file.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use footnote_library::{Shelf, ShelvedRoot, is_document};
use footnote_protocol::Result;
use footnote_store::write_whole;

use super::zip_reading::{ZipBackup, document_entry};
use crate::engine::Engine;

/// Keeps one project, with its files in the place of the folders that they are in.
pub fn narrow_to_files(shelf: &mut Shelf, project: &str, files: &[PathBuf]) {
    shelf.keep_only(project);
    let is_added = |file: &&PathBuf| shelf.roots.iter().any(|root| file.starts_with(&root.path));
    let root = |path: &PathBuf| ShelvedRoot { path: path.clone(), is_folder: false, project: project.into() };
    shelf.roots = files.iter().filter(is_added).map(root).collect();
}

impl Engine {
    /// Unless `is_trusted`, no path of this computer is taken from the zip: only the documents that it holds.
    pub(super) fn restore_shelf(&self, backup: &mut ZipBackup<'_, File>, is_trusted: bool) -> Result<()> {
        let (mut shelf, here) = (backup.manifest.shelf.clone(), self.library.shelf()?);
        // A project that is here has its documents already.
        shelf.roots.retain(|root| here.projects.iter().all(|project| project.id != root.project));
        let mut unpacked = HashMap::new();
        for (position, old) in backup.manifest.documents.clone().into_iter().enumerate() {
            let is_of_a_record =
                |shelf: &Shelf| shelf.records.iter().any(|(_, record)| record.file.as_ref() == Some(&old));
            let is_wanted = shelf.roots.iter().any(|root| root.path == old) || is_of_a_record(&shelf);
            if is_wanted && is_document(&old) && !(is_of_a_record(&here) && old.exists()) {
                unpacked.insert(old.clone(), self.unpack_document(backup, position, &old)?);
            }
        }
        let placed = |old: &Path| unpacked.get(old).cloned().or(is_trusted.then(|| old.into()));
        shelf.roots = shelf
            .roots
            .into_iter()
            .filter_map(|root| Some(ShelvedRoot { path: placed(&root.path)?, ..root }))
            .collect();
        for (_, record) in &mut shelf.records {
            record.file = record.file.as_deref().and_then(placed);
        }
        for (_, path) in &mut shelf.unticked {
            *path = unpacked.get(Path::new(path)).map_or(path.clone(), |new| new.display().to_string());
        }
        self.library.restore(shelf)
    }

    fn unpack_document(&self, backup: &mut ZipBackup<'_, File>, position: usize, old: &Path) -> Result<PathBuf> {
        let old = old.to_string_lossy();
        let target = self.place_for_paper(&old, old.rsplit(['/', '\\']).next().unwrap_or_default())?;
        if !target.exists() {
            let limit = (footnote_services::FILE_MEGABYTES << 20) as u64;
            write_whole(&target, std::io::Read::take(backup.reader(&document_entry(position))?, limit))?;
        }
        Ok(target)
    }
}
