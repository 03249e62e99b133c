//! A session's folder of files. No path leads out of it, whether by `..`, from the root or through a link.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};
use footnote_protocol::{Problem, Result};

pub const UPLOADS: &str = "uploads";
pub const DOWNLOADS: &str = "downloads";
/// Even in Chinese, a name then stays under the 255 bytes that file systems allow.
const STEM_CHARS: usize = 60;
const EXTENSION_CHARS: usize = 12;

#[derive(Clone, Debug)]
pub struct Workspace(pub(crate) PathBuf);

impl Workspace {
    /// It exists only once a file has been added, or it has been opened.
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn open(&self) -> Result<Dir> {
        std::fs::create_dir_all(&self.0)
            .and_then(|()| Dir::open_ambient_dir(&self.0, ambient_authority()))
            .map_err(|error| Problem::unwritable(&self.0, &error))
    }

    /// Returns the file's path within the workspace. `name` may be anything. A file is never replaced: another of
    /// the same name gets a number, unless it is the same file.
    pub fn add(&self, folder: &str, name: &str, bytes: &[u8]) -> Result<String> {
        let (root, (stem, extension)) = (self.open()?, safe_name(name));
        let failed = |error| Problem::unwritable(&self.0.join(folder), &error);
        root.create_dir_all(folder).map_err(failed)?;
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = format!("{folder}/{stem}{suffix}{extension}");
            match root.open_with(&path, OpenOptions::new().write(true).create_new(true)) {
                Ok(mut file) => {
                    let written = file.write_all(bytes).inspect_err(|_| drop(root.remove_file(&path)));
                    return written.map(|()| path).map_err(failed);
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(failed(error)),
                Err(_) if holds(&root, &path, bytes) => return Ok(path),
                Err(_) => number += 1,
            }
        }
    }

    pub fn read(&self, path: &str) -> Result<impl Read + use<>> {
        let root = self.open()?;
        // Opening a pipe would wait for ever.
        let opened = root
            .metadata(path)
            .and_then(|found| if found.is_file() { root.open(path) } else { Err(io::Error::other("not a file")) });
        opened.map_err(|error| match error.kind() {
            ErrorKind::NotFound => Problem::FileMissing { path: path.into() },
            _ => Problem::OutsideWorkspace { path: path.into() },
        })
    }

    pub(crate) fn remove(&self) -> Result<()> {
        match std::fs::remove_dir_all(&self.0) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Problem::unwritable(&self.0, &error)),
            _ => Ok(()),
        }
    }
}

fn holds(root: &Dir, path: &str, bytes: &[u8]) -> bool {
    root.metadata(path).is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64)
        && root.read(path).is_ok_and(|found| found == bytes)
}

/// A stem and an extension with its dot, which every platform accepts.
fn safe_name(name: &str) -> (String, String) {
    let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let (stem, extension) = match last.rsplit_once('.') {
        Some((stem, extension)) if extension.len() <= EXTENSION_CHARS => (stem, extension),
        _ => (last, ""),
    };
    let clean = |part: &str| {
        let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        sanitize_filename::sanitize_with_options(part.chars().take(STEM_CHARS).collect::<String>(), options)
    };
    let stem = if stem.is_empty() { "file".into() } else { clean(stem) };
    (stem, if extension.is_empty() { String::new() } else { format!(".{}", clean(extension)) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_lands_inside_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace(folder.path().join("w"));
        let add = |name: &str, text: &str| workspace.add(DOWNLOADS, name, text.as_bytes()).unwrap();
        assert_eq!(add("../../销售.csv", "a"), "downloads/销售.csv");
        assert_eq!(add("C:\\x\\销售.csv", "b"), "downloads/销售-2.csv");
        assert_eq!(add("销售.csv", "a"), "downloads/销售.csv");
        assert_eq!(
            [add("..", "c"), add("CON.txt", "d"), add("", "e")],
            ["downloads/_", "downloads/_.txt", "downloads/file"]
        );
        assert!(add(&"长".repeat(500), "f").len() < 255);
    }

    #[test]
    fn reading_cannot_leave_it() {
        let folder = tempfile::tempdir().unwrap();
        let (workspace, outside) = (Workspace(folder.path().join("w")), folder.path().join("outside.txt"));
        std::fs::write(&outside, "private").unwrap();
        let inside = workspace.add(UPLOADS, "a.txt", b"mine").unwrap();
        assert_eq!(io::read_to_string(workspace.read(&inside).unwrap()).unwrap(), "mine");
        let mut paths = vec!["../outside.txt", outside.to_str().unwrap(), UPLOADS];
        #[cfg(unix)]
        paths.extend(std::os::unix::fs::symlink(&outside, workspace.path().join("link")).map(|()| "link"));
        for path in paths {
            assert_eq!(workspace.read(path).err().unwrap().code(), "outside_workspace", "{path}");
        }
    }
}
