//! A session's folder of files. No path leads out of it, whether by `..`, from the root or through a link.
//!
//! Sandboxed code can make links here, so none is ever followed. Should one appear between a check and a use, cap-std
//! still keeps the use inside.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::{Dir, OpenOptions};
use cap_std::time::SystemTime;
use footnote_protocol::{FileProblem, Problem, Result};

pub const UPLOADS: &str = "uploads";
pub const DOWNLOADS: &str = "downloads";
/// Even in Chinese, a name then stays under the 255 bytes that file systems allow.
const STEM_CHARS: usize = 60;
const EXTENSION_CHARS: usize = 12;
/// Where the sandbox has the workspace, and so how a model may name it.
const MOUNT_POINT: &str = "/workspace/";
const LISTED_ENTRIES: usize = 20_000;

/// By their paths within the workspace.
pub type Files = BTreeMap<String, FileState>;

#[derive(Debug, PartialEq, Eq)]
pub struct FileState {
    pub bytes: u64,
    modified: Option<SystemTime>,
}

/// A model's path in the one spelling that the workspace uses.
pub fn inner_path(given: &str) -> Result<String> {
    let path = given.trim().replace('\\', "/");
    let path = path.strip_prefix(MOUNT_POINT).unwrap_or(&path);
    let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let is_outside =
        parts.is_empty() || path.starts_with(['/', '~']) || parts.contains(&"..") || parts[0].ends_with(':');
    if is_outside {
        Err(FileProblem::OutsideWorkspace { path: given.chars().take(200).collect() }.into())
    } else {
        Ok(parts.join("/"))
    }
}

#[derive(Clone, Debug)]
pub struct Workspace(pub(crate) PathBuf);

impl Workspace {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// With an empty name, the workspace itself.
    pub fn make_folder(&self, name: &str) -> Result<()> {
        self.open_for(name)?
            .create_dir_all(Path::new(".").join(name))
            .map_err(|error| Problem::unwritable(&self.0.join(name), &error))
    }

    /// The root, once it is known that no link lies on `path`.
    fn open_for(&self, path: &str) -> Result<Dir> {
        let root = self.open()?;
        let is_link = |step: &Path| root.symlink_metadata(step).is_ok_and(|found| found.is_symlink());
        if Path::new(path).ancestors().any(is_link) {
            Err(FileProblem::OutsideWorkspace { path: path.into() }.into())
        } else {
            Ok(root)
        }
    }

    fn open(&self) -> Result<Dir> {
        std::fs::create_dir_all(&self.0)
            .and_then(|()| Dir::open_ambient_dir(&self.0, ambient_authority()))
            .map_err(|error| Problem::unwritable(&self.0, &error))
    }

    /// Returns the file's path within the workspace. `name` may be anything. A file is never replaced: another of
    /// the same name gets a number, unless it is the same file.
    pub fn add(&self, folder: &str, name: &str, bytes: &[u8]) -> Result<String> {
        self.add_from(folder, name, Cursor::new(bytes))
    }

    /// The same, without holding the content in memory.
    pub fn add_from(&self, folder: &str, name: &str, mut content: impl Read + Seek) -> Result<String> {
        let (root, (stem, extension)) = (self.open_for(folder)?, safe_name(name));
        let failed = |error| Problem::unwritable(&self.0.join(folder), &error);
        root.create_dir_all(folder).map_err(failed)?;
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = format!("{folder}/{stem}{suffix}{extension}");
            match root.open_with(&path, OpenOptions::new().write(true).create_new(true)) {
                Ok(mut file) => {
                    let copied = content.rewind().and_then(|()| io::copy(&mut buffered(&mut content), &mut file));
                    let written = copied.inspect_err(|_| drop(root.remove_file(&path)));
                    return written.map(|_| path).map_err(failed);
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(failed(error)),
                Err(_) if holds(&root, &path, &mut content).unwrap_or(false) => return Ok(path),
                Err(_) => number += 1,
            }
        }
    }

    pub fn read(&self, path: &str) -> Result<impl Read + use<>> {
        let root = self.open_for(path)?;
        // Opening a pipe would wait for ever.
        let opened = root
            .metadata(path)
            .and_then(|found| if found.is_file() { root.open(path) } else { Err(io::Error::other("not a file")) });
        opened.map_err(|error| match error.kind() {
            ErrorKind::NotFound => Problem::from(FileProblem::Missing { path: path.into() }),
            _ => Problem::from(FileProblem::OutsideWorkspace { path: path.into() }),
        })
    }

    pub fn read_within(&self, path: &str, megabytes: usize) -> Result<impl Read + use<>> {
        let is_too_large =
            self.open_for(path)?.metadata(path).is_ok_and(|found| found.len() > (megabytes << 20) as u64);
        if is_too_large { Err(FileProblem::TooLarge { name: path.into(), megabytes }.into()) } else { self.read(path) }
    }

    pub fn read_whole(&self, path: &str, megabytes: usize) -> Result<Vec<u8>> {
        let (mut bytes, limit) = (Vec::new(), megabytes << 20);
        let read = self.read(path)?.take(limit as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| FileProblem::Unreadable { path: path.into(), detail: error.to_string() })?;
        if bytes.len() > limit { Err(FileProblem::TooLarge { name: path.into(), megabytes }.into()) } else { Ok(bytes) }
    }

    /// `path` is from [`inner_path`]. The file is replaced whole or not at all.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        // Windows and macOS take other spellings for the same folder.
        if path.split('/').next().is_some_and(|first| first.trim_end_matches(['.', ' ']).eq_ignore_ascii_case(UPLOADS))
        {
            return Err(FileProblem::ReadOnly { path: path.into() }.into());
        }
        let (root, draft) = (self.open_for(path)?, format!(".draft-{:x}", fastrand::u64(..)));
        let write = || {
            root.create_dir_all(Path::new(".").join(path).parent().unwrap_or(Path::new(".")))?;
            root.open_with(&draft, OpenOptions::new().write(true).create_new(true))?.write_all(bytes)?;
            root.rename(&draft, &root, path)
        };
        write()
            .inspect_err(|_| drop(root.remove_file(&draft)))
            .map_err(|error| Problem::unwritable(Path::new(path), &error))
    }

    /// Ordinary files only, and nothing in a hidden folder or a cache.
    pub fn files(&self) -> Result<Files> {
        let (root, mut files, mut folders, mut left) =
            (self.open()?, Files::new(), vec![String::new()], LISTED_ENTRIES);
        while let Some(folder) = folders.pop() {
            for entry in root.read_dir(format!("./{folder}")).into_iter().flatten().flatten().take(left) {
                left -= 1;
                let (Ok(name), Ok(found)) = (entry.file_name().into_string(), entry.metadata()) else { continue };
                if found.is_file() {
                    files.insert(
                        format!("{folder}{name}"),
                        FileState { bytes: found.len(), modified: found.modified().ok() },
                    );
                } else if found.is_dir() && !name.starts_with('.') && name != "__pycache__" {
                    folders.push(format!("{folder}{name}/"));
                }
            }
        }
        Ok(files)
    }
}

fn holds(root: &Dir, path: &str, content: &mut (impl Read + Seek)) -> io::Result<bool> {
    let found = root.symlink_metadata(path)?;
    if !found.is_file() || found.len() != content.seek(SeekFrom::End(0))? {
        return Ok(false);
    }
    content.rewind()?;
    let mut pairs = buffered(root.open(path)?).bytes().zip(buffered(content).bytes());
    Ok(pairs.all(|pair| matches!(pair, (Ok(kept), Ok(new)) if kept == new)))
}

fn buffered<R: Read>(file: R) -> BufReader<R> {
    BufReader::with_capacity(1 << 16, file)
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
    fn a_model_s_path_is_tidied_or_refused() {
        for given in ["/workspace/out/a.csv", "./out//a.csv", "out\\a.csv"] {
            assert_eq!(inner_path(given).unwrap(), "out/a.csv");
        }
        assert!(
            ["../a", "out/../../a", "/a", "/workspace/../a", "C:\\a", "~/a", "."]
                .iter()
                .all(|path| inner_path(path).is_err())
        );
    }

    #[cfg(unix)]
    #[test]
    fn no_link_is_listed_or_written_through_even_one_that_stays_inside() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace(folder.path().join("w"));
        workspace.add(UPLOADS, "a.txt", b"mine").unwrap();
        for (link, target) in [("out", folder.path()), (DOWNLOADS, folder.path()), ("alias", Path::new(UPLOADS))] {
            std::os::unix::fs::symlink(target, workspace.path().join(link)).unwrap();
        }
        let refusals = [
            workspace.write("out/b.txt", b"x"),
            workspace.write("alias/a.txt", b"x"),
            workspace.write("Uploads/a.txt", b"x"),
        ];
        assert_eq!(
            refusals.map(|refusal| refusal.unwrap_err().code()),
            ["outside_workspace", "outside_workspace", "file_read_only"]
        );
        assert!(workspace.add(DOWNLOADS, "b.txt", b"x").is_err() && !folder.path().join("b.txt").exists());
        workspace.write("notes/b.txt", b"x").unwrap();
        assert_eq!(workspace.files().unwrap().into_keys().collect::<Vec<_>>(), ["notes/b.txt", "uploads/a.txt"]);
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
