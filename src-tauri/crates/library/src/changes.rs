//! Finds what has changed under the roots, from the files' sizes and times alone.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::Metadata;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use footnote_protocol::library::DocumentId;
use footnote_protocol::{Problem, Result};
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::collection::is_wanted;
use crate::records::settle_the_bereft;
use crate::{Library, roots};

const ENDINGS: &str =
    "pdf docx pptx xlsx xlsm xls ods epub html htm xhtml md markdown txt text rst tex org csv tsv doc ppt odt odp rtf";
/// A file that is larger is refused by its reader, so the rest of it cannot matter.
const HASHED_BYTES: u64 = 256 << 20;

/// This is a part of each stamp and hash. Raise it when the readers give other text, and every file is read again.
const READER_EDITION: u8 = 3;

/// In place of a stamp, for a folder that cannot be listed.
const UNLISTED: &str = "unlisted";

#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub(crate) stamp: String,
    /// Empty until [`Library::recognise`] has seen it.
    pub(crate) hash: String,
}

impl File {
    pub(crate) fn key(&self) -> String {
        key(&self.path)
    }
}

/// What the index has of a file.
struct Known {
    id: DocumentId,
    stamp: String,
    hash: String,
}

impl Library {
    /// Follows renames, forgets what was deleted, and returns the files that are new or changed. With `retry`, those that
    /// could not be read count as changed.
    pub fn changed_files(&self, retry: bool) -> Result<Vec<File>> {
        let (roots, mut known) = self.read(|db| {
            let mut query =
                db.prepare("SELECT path, id, iif(?1 AND problem IS NOT NULL, '', stamp), file_hash FROM documents WHERE path NOT LIKE 'record:%'")?;
            let rows = query.query_map([retry], |row| {
                Ok((row.get(0)?, Known { id: row.get(1)?, stamp: row.get(2)?, hash: row.get(3)? }))
            })?;
            Ok((roots::all(db)?, rows.collect::<rusqlite::Result<HashMap<String, Known>>>()?))
        })?;
        let (mut away, present): (Vec<_>, Vec<_>) =
            roots.into_iter().partition(|(root, is_folder)| roots::is_away(root, *is_folder));
        let own_folder = self.path.parent().unwrap_or(&self.path);
        let found: BTreeMap<PathBuf, String> = present.iter().flat_map(|(root, _)| walk(root, own_folder)).collect();
        let mut files = Vec::new();
        for (path, stamp) in found {
            away.extend((stamp == UNLISTED).then(|| (path.clone(), true)));
            if known.remove(&key(&path)).is_none_or(|old| old.stamp != stamp) {
                files.push(File { path, stamp, hash: String::new() });
            }
        }
        known.retain(|path, _| !roots::covers(&away, Path::new(path)));
        self.settle_the_gone(known.into_values().collect(), files)
    }

    /// Each is one of `files` under a new name, or else deleted. Returns the other files.
    fn settle_the_gone(&self, gone: Vec<Known>, files: Vec<File>) -> Result<Vec<File>> {
        let size = |stamp: &str| stamp.split(' ').next().unwrap_or_default().to_owned();
        let sizes: HashSet<String> = gone.iter().map(|old| size(&old.stamp)).collect();
        let (mut by_hash, mut others) = (HashMap::<String, Vec<DocumentId>>::new(), Vec::new());
        gone.into_iter().for_each(|old| by_hash.entry(old.hash).or_default().push(old.id));
        for mut file in files {
            if sizes.contains(&size(&file.stamp)) {
                file.hash = hash_of(&file.path).unwrap_or_default();
            }
            let renamed = by_hash.get_mut(&file.hash).filter(|_| !file.hash.is_empty()).and_then(Vec::pop);
            if renamed.is_none() || !self.adopt(&file, renamed)? {
                others.push(file);
            }
        }
        let deleted: Vec<DocumentId> = by_hash.into_values().flatten().collect();
        if !deleted.is_empty() {
            self.write(|db| {
                deleted.iter().try_for_each(|id| db.execute("DELETE FROM documents WHERE id = ?1", [id]).map(drop))?;
                settle_the_bereft(db)
            })?;
            self.purge()?;
        }
        Ok(others)
    }

    /// Returns the file if it must be read: it was not merely touched, it can be opened, and its folder was not removed meanwhile.
    pub fn recognise(&self, file: File) -> Result<Option<File>> {
        if !self.read(|db| is_wanted(db, &file.path))? {
            return Ok(None);
        }
        let file = match hash_of(&file.path) {
            Ok(hash) => File { hash, ..file },
            Err(error) => return self.put(&file, Err(Problem::unreadable(&file.path, &error))).map(|()| None),
        };
        Ok((!self.adopt(&file, None)?).then_some(file))
    }
}

/// A path as the index spells it. Two names that are not Unicode, as from an old archive, must still differ.
fn key(path: &Path) -> String {
    let marked =
        || format!("{} ({})", path.display(), hex::encode(&Sha256::digest(path.as_os_str().as_encoded_bytes())[..4]));
    path.to_str().map_or_else(marked, Into::into)
}

/// A folder that cannot be listed comes as a file, so that it is reported when it cannot be opened.
fn walk<'a>(root: &Path, own_folder: &'a Path) -> impl Iterator<Item = (PathBuf, String)> + use<'a> {
    let is_wanted = move |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_hidden =
            name.starts_with('.') || name.starts_with("~$") || matches!(&*name, "node_modules" | "__MACOSX");
        entry.depth() == 0 || !is_hidden && entry.path() != own_folder
    };
    WalkDir::new(root).into_iter().filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) if entry.depth() == 0 || is_document(entry.path()) => {
            let metadata = std::fs::metadata(entry.path()).ok().filter(Metadata::is_file)?;
            Some((entry.into_path(), stamp(&metadata)))
        }
        Ok(_) => None,
        Err(error) => error.path().filter(|path| path.exists()).map(|path| (path.into(), UNLISTED.into())),
    })
}

pub fn is_document(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.split(' ').any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn stamp(metadata: &Metadata) -> String {
    let time = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    format!("{} {} {READER_EDITION}", metadata.len(), time.as_nanos())
}

fn hash_of(path: &Path) -> io::Result<String> {
    let (mut file, mut hash, mut buffer) =
        (std::fs::File::open(path)?.take(HASHED_BYTES), Sha256::new_with_prefix([READER_EDITION]), [0; 1 << 15]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex::encode(hash.finalize())),
            length => hash.update(&buffer[..length]),
        }
    }
}
