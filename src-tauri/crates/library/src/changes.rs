//! Finds what has changed under the roots, from the files' sizes and times alone.

use std::collections::{BTreeMap, HashMap};
use std::fs::Metadata;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use footnote_protocol::library::DocumentId;
use footnote_protocol::{Problem, Result};
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::{Library, roots};

/// The old Office formats are here so that they are listed as unread, and not missed in silence.
const ENDINGS: &str =
    "pdf docx pptx xlsx xlsm xls ods epub html htm xhtml md markdown txt text rst tex org csv tsv doc ppt odt odp";
/// A file that is larger is refused by its reader, so the rest of it cannot matter.
const HASHED_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub(crate) stamp: String,
    /// Empty until [`Library::recognise`] has seen it.
    pub(crate) hash: String,
}

#[derive(Debug, Default)]
pub struct Changes {
    /// New or changed, or perhaps only renamed.
    pub files: Vec<File>,
    /// Documents whose file is no longer where it was, by the file's hash.
    gone: HashMap<String, Vec<DocumentId>>,
}

impl Library {
    /// With `retry`, the files that could not be read count as changed.
    pub fn changes(&self, retry: bool) -> Result<Changes> {
        let (roots, known) = self.read(|db| {
            let mut query =
                db.prepare("SELECT path, id, iif(?1 AND problem IS NOT NULL, '', stamp), file_hash FROM documents")?;
            let rows = query.query_map([retry], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?, row.get(3)?))))?;
            Ok((roots::all(db)?, rows.collect::<rusqlite::Result<HashMap<String, (DocumentId, String, String)>>>()?))
        })?;
        // A root that is missing may be on a disk that will come back. A lone file whose folder is there was deleted.
        let (away, present): (Vec<_>, Vec<_>) = roots
            .into_iter()
            .partition(|(root, is_folder)| !root.exists() && (*is_folder || !root.parent().is_some_and(Path::exists)));
        let own_folder = self.path.parent().unwrap_or(&self.path);
        let found: BTreeMap<PathBuf, String> = present.iter().flat_map(|(root, _)| walk(root, own_folder)).collect();
        let (mut known, mut changes) = (known, Changes::default());
        for (path, stamp) in found {
            if known.remove(&*path.to_string_lossy()).is_none_or(|(_, old, _)| old != stamp) {
                changes.files.push(File { path, stamp, hash: String::new() });
            }
        }
        for (_, (id, _, hash)) in known.into_iter().filter(|(path, _)| !roots::covers(&away, Path::new(path))) {
            changes.gone.entry(hash).or_default().push(id);
        }
        Ok(changes)
    }

    /// Settles a file whose text the library has already, since it was only touched or renamed, or that cannot be
    /// opened. Returns any other, to be read.
    pub fn recognise(&self, file: File, changes: &mut Changes) -> Result<Option<File>> {
        let file = match hash_of(&file.path) {
            Ok(hash) => File { hash, ..file },
            Err(error) => return self.put(&file, Err(Problem::unreadable(&file.path, &error))).map(|()| None),
        };
        let renamed = changes.gone.get_mut(&file.hash).and_then(Vec::pop);
        Ok((!self.adopt(&file, renamed)?).then_some(file))
    }

    /// For once every file has been looked at, since any of them might have been one of these under a new name.
    pub fn forget_the_gone(&self, changes: Changes) -> Result<()> {
        if changes.gone.is_empty() {
            return Ok(());
        }
        let mut gone = changes.gone.into_values().flatten();
        self.write(|db| gone.try_for_each(|id| db.execute("DELETE FROM documents WHERE id = ?1", [id]).map(drop)))
    }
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
        Err(error) => error.path().filter(|path| path.exists()).map(|path| (path.into(), "folder".into())),
    })
}

pub fn is_document(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.split(' ').any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn stamp(metadata: &Metadata) -> String {
    let time = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    format!("{} {}", metadata.len(), time.as_nanos())
}

fn hash_of(path: &Path) -> io::Result<String> {
    let (mut file, mut hash, mut buffer) = (std::fs::File::open(path)?.take(HASHED_BYTES), Sha256::new(), [0; 1 << 15]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex::encode(hash.finalize())),
            length => hash.update(&buffer[..length]),
        }
    }
}
