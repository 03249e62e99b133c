//! An export that is ready to be saved.

use std::path::{Path, PathBuf};

use footnote_export::{Markdown, Paper};
use footnote_protocol::{Problem, Result};
use footnote_store::write_whole;

/// Each image comes with its path, relative to the document.
type Images = Vec<(String, Vec<u8>)>;

#[derive(Default)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// Their paths start from the file's own folder.
    pub(super) images: Images,
    /// These are the files and tables that a JSON export could not hold.
    pub left_out: Vec<String>,
    /// How many of the document's sentences did not pass the check.
    pub marked: usize,
}

/// A session, a table or a file that a backup or an import had to do without.
#[derive(Debug)]
pub struct LeftOut {
    pub name: String,
    pub problem: Problem,
}

impl Export {
    /// Replaces the file at `target`, and no other. Returns all that it wrote, `target` first.
    pub fn save(&self, target: &Path) -> Result<Vec<PathBuf>> {
        write_whole(target, &self.bytes[..])?;
        let mut written = vec![target.to_owned()];
        for (name, bytes) in &self.images {
            let path = target.with_file_name(name);
            let folder = path.parent().unwrap_or(target);
            std::fs::create_dir_all(folder).map_err(|error| Problem::unwritable(folder, &error))?;
            write_whole(&path, &bytes[..])?;
            written.push(path);
        }
        Ok(written)
    }
}

fn image_folder(stem: &str, number: u32) -> String {
    if number == 1 { format!("{stem}-images") } else { format!("{stem}-images-{number}") }
}

/// Its images go in the first folder where they would replace nothing but themselves.
pub fn markdown_at(paper: &Paper, target: Option<&Path>) -> Export {
    let export = |folder: Option<&str>| {
        let Markdown { text, images } = footnote_export::markdown(paper, folder);
        Export { bytes: text.into(), images, ..Export::default() }
    };
    let Some(target) = target else { return export(None) };
    let stem = target.file_stem().unwrap_or_default().to_string_lossy();
    let mut number = 1;
    loop {
        let folder = image_folder(&stem, number);
        let candidate = export(Some(&folder));
        let is_free = |(name, bytes): &(String, Vec<u8>)| {
            let path = target.with_file_name(name);
            path.symlink_metadata().is_err() || path.is_file() && std::fs::read(path).is_ok_and(|found| found == *bytes)
        };
        let is_folder = target.with_file_name(folder).symlink_metadata().ok().is_none_or(|found| found.is_dir());
        if is_folder && candidate.images.iter().all(is_free) {
            return candidate;
        }
        number += 1;
    }
}
