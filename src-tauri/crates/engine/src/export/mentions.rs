//! The places where a record names a file of its workspace.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use footnote_protocol::Exhibit;
use footnote_protocol::record::{Archive, Entry};
use footnote_protocol::research::Milestone;
use footnote_store::{is_portable_path, numbered, portable_path};

/// A file of a workspace, with the path that it has in an export.
pub struct Listed {
    pub file: PathBuf,
    pub path: String,
    pub bytes: u64,
}

/// Gives each file a path that every system takes, and makes the record name it so.
pub fn with_portable_paths(archive: &mut Archive, files: Vec<(PathBuf, u64)>) -> Vec<Listed> {
    let mut taken: HashSet<String> = files.iter().map(|(file, _)| spelled(file)).collect();
    let mut renamed = Vec::new();
    let list = |(file, bytes): (PathBuf, u64)| {
        let mut path = spelled(&file);
        if !is_portable_path(&path) || file.to_str().is_none() {
            let free = numbered(&portable_path(&path)).find(|free| taken.insert(free.clone())).unwrap_or_default();
            renamed.push((std::mem::replace(&mut path, free.clone()), free));
        }
        Listed { file, path, bytes }
    };
    let listed = files.into_iter().map(list).collect();
    rename(archive, &renamed);
    make_portable(archive);
    listed
}

fn spelled(file: &Path) -> String {
    file.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// A path that leaves the workspace is no file's, and stays as it is so that it is refused.
pub fn make_portable(archive: &mut Archive) {
    let is_inside = |path: &&mut String| path.split('/').all(|part| !matches!(part, "" | ".."));
    for path in mentions(archive).into_iter().filter(is_inside) {
        *path = portable_path(path);
    }
}

pub fn rename(archive: &mut Archive, renamed: &[(String, String)]) {
    let renamed: std::collections::HashMap<_, _> = renamed.iter().cloned().collect();
    for path in mentions(archive) {
        if let Some(new) = renamed.get(path) {
            path.clone_from(new);
        }
    }
}

fn mentions(Archive { items, snapshots, .. }: &mut Archive) -> Vec<&mut String> {
    let of_snapshots = snapshots.iter_mut().filter_map(|snapshot| snapshot.file.as_mut());
    items.iter_mut().flat_map(|item| in_entry(&mut item.entry)).chain(of_snapshots).collect()
}

fn in_entry(entry: &mut Entry) -> Vec<&mut String> {
    match entry {
        Entry::Branch { entry, .. } => in_entry(entry),
        Entry::Question(question) => question.unread_files.iter_mut().collect(),
        Entry::Outcome(outcome) => {
            let charts = outcome.exhibits.iter_mut().filter_map(|exhibit| match exhibit {
                Exhibit::Chart { file, .. } => Some(file),
                _ => None,
            });
            charts.chain(&mut outcome.files).collect()
        }
        Entry::Research(Milestone::Saved { path }) => vec![path],
        _ => Vec::new(),
    }
}
