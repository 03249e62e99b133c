//! A session's folder of files. No path leads out of it, whether by `..`, from the root or through a link.
//!
//! Sandboxed code can make links here, so none is ever followed. Should one appear between a check and a use, cap-std
//! still keeps the use inside.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use cap_std::ambient_authority;
use cap_std::fs::Dir;
use footnote_protocol::{FileProblem, Problem, Result};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::Home;
use crate::disk::{sync_file, sync_folder};
use crate::names::{numbered, safe_name};

pub const UPLOADS: &str = "uploads";
pub const DOWNLOADS: &str = "downloads";
const LISTED_ENTRIES: usize = 20_000;

/// By their paths within the workspace.
pub type Files = BTreeMap<String, FileState>;

#[derive(Debug, PartialEq, Eq)]
pub struct FileState {
    pub bytes: u64,
    modified: Option<SystemTime>,
}

#[derive(Clone, Debug)]
pub struct Workspace {
    root: PathBuf,
    /// A file is written here, where sandboxed code cannot see it, and gets its name once it is whole.
    drafts: PathBuf,
    session: String,
}

impl Workspace {
    pub(crate) fn of(home: &Home, session: &str) -> Self {
        Self { root: home.workspace(session), drafts: home.unfinished(), session: session.into() }
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    /// With an empty name, the workspace itself.
    pub fn make_folder(&self, name: &str) -> Result<()> {
        self.open_for(name)?
            .create_dir_all(Path::new(".").join(name))
            .map_err(|error| Problem::unwritable(&self.root.join(name), &error))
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
        std::fs::create_dir_all(&self.root)
            .and_then(|()| Dir::open_ambient_dir(&self.root, ambient_authority()))
            .map_err(|error| Problem::unwritable(&self.root, &error))
    }

    /// Returns the file's path within the workspace. `name` may be anything. A file is never replaced: another of
    /// the same name gets a number, unless it is the same file.
    pub fn add(&self, folder: &str, name: &str, bytes: &[u8]) -> Result<String> {
        self.add_from(folder, name, Cursor::new(bytes))
    }

    /// The same, without holding the content in memory.
    pub fn add_from(&self, folder: &str, name: &str, mut content: impl Read + Seek) -> Result<String> {
        // Calls that run side by side must not choose the same free name.
        static NAMING: Mutex<()> = Mutex::new(());
        let (root, (stem, extension)) = (self.open_for(folder)?, safe_name(name));
        let mut add = || {
            content.rewind()?;
            let (draft, wanted) = (self.draft(&mut content)?, format!("{folder}/{stem}{extension}"));
            let _alone = NAMING.lock().unwrap_or_else(PoisonError::into_inner);
            for path in numbered(&wanted) {
                if root.symlink_metadata(&path).is_err() {
                    return self.place(&draft, &root, &path).map(|()| path);
                } else if holds(&root, &path, &mut content).unwrap_or(false) {
                    return Ok(path);
                }
            }
            Err(ErrorKind::AlreadyExists.into())
        };
        add().map_err(|error| Problem::unwritable(&self.root.join(folder), &error))
    }

    fn draft(&self, content: impl Read) -> io::Result<NamedTempFile> {
        std::fs::create_dir_all(&self.drafts)?;
        let prefix = format!("{}.file-", self.session);
        let mut draft =
            tempfile::Builder::new().prefix(&prefix).make_in(&self.drafts, |path| File::create_new(path))?;
        io::copy(&mut buffered(content), draft.as_file_mut())?;
        draft.as_file().sync_all().map(|()| draft)
    }

    fn place(&self, draft: &NamedTempFile, root: &Dir, path: &str) -> io::Result<()> {
        move_into(draft.path(), root, path)?;
        self.sync_folders_of(&self.root.join(path));
        Ok(())
    }

    /// Takes over a file from an import. One that it would replace is kept under a number, if it is an attachment or
    /// was changed after `since`.
    pub(crate) fn adopt(&self, file: &Path, path: &str, since: SystemTime) -> Result<()> {
        let root = self.open_for(path)?;
        let adopt = || {
            if let Ok(old) = root.symlink_metadata(path) {
                if holds(&root, path, &mut File::open(file)?)? {
                    return Ok(());
                }
                let is_the_user_s = path.starts_with(UPLOADS) || old.modified()?.into_std() > since;
                if let Some(free) = numbered(path).find(|free| root.symlink_metadata(free).is_err())
                    && is_the_user_s
                {
                    root.rename(path, &root, free)?;
                }
            }
            move_into(file, &root, path).map(|()| self.sync_folders_of(&self.root.join(path)))
        };
        adopt().map_err(|error| Problem::unwritable(Path::new(path), &error))
    }

    /// Makes the files that code has written since then survive a power cut.
    pub(crate) fn sync(&self, since: SystemTime) -> Result<()> {
        let files = if self.root.exists() { self.files()? } else { Files::new() };
        for (path, _) in files.iter().filter(|(_, file)| file.modified.is_none_or(|time| time >= since)) {
            let file = self.root.join(path);
            match sync_file(&file) {
                // Code may have taken away the right to open it.
                Err(error) if !matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NotFound) => {
                    return Err(Problem::unwritable(&file, &error));
                }
                _ => self.sync_folders_of(&file),
            }
        }
        Ok(())
    }

    fn sync_folders_of(&self, file: &Path) {
        let top = self.root.parent().unwrap_or(&self.root);
        file.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).for_each(sync_folder);
    }

    /// Lists every ordinary file for a backup, with its size, however many there are and whatever their names.
    pub fn every_file(&self) -> Result<Vec<(PathBuf, u64)>> {
        let mut files = Vec::new();
        let walk = WalkDir::new(&self.root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.file_name() != "__pycache__").filter(|_| self.root.exists()) {
            let found = entry.and_then(|entry| Ok((entry.metadata()?, entry)));
            let (metadata, entry) = found.map_err(|error| Problem::unreadable(&self.root, &error.into()))?;
            let path = entry.path().strip_prefix(&self.root).ok().filter(|_| metadata.is_file());
            files.extend(path.map(|path| (path.to_owned(), metadata.len())));
        }
        Ok(files)
    }

    /// `path` is from [`Self::every_file`].
    pub fn read_listed(&self, path: &Path) -> Result<impl Read + use<>> {
        self.open()?.open(path).map_err(|error| Problem::unreadable(path, &error))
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
        let root = self.open_for(path)?;
        let written = self.draft(bytes).and_then(|draft| self.place(&draft, &root, path));
        written.map_err(|error| Problem::unwritable(Path::new(path), &error))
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
                        FileState { bytes: found.len(), modified: found.modified().ok().map(|time| time.into_std()) },
                    );
                } else if found.is_dir() && !name.starts_with('.') && name != "__pycache__" {
                    folders.push(format!("{folder}{name}/"));
                }
            }
        }
        Ok(files)
    }
}

fn move_into(file: &Path, root: &Dir, path: &str) -> io::Result<()> {
    root.create_dir_all(Path::new(".").join(path).parent().unwrap_or(Path::new(".")))?;
    let folder = Dir::open_ambient_dir(file.parent().unwrap_or(file), ambient_authority())?;
    folder.rename(file.file_name().unwrap_or_default(), root, path)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_lands_inside_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace::of(&Home::at(folder.path()).unwrap(), "w");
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

    #[cfg(unix)]
    #[test]
    fn no_link_is_listed_or_written_through_even_one_that_stays_inside() {
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace::of(&Home::at(folder.path()).unwrap(), "w");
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
    fn a_file_has_no_name_until_it_is_whole() {
        struct Watching<'a>(&'a Workspace, Cursor<&'a [u8]>);
        impl Read for Watching<'_> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                assert!(self.0.every_file().unwrap().is_empty());
                self.1.read(buffer)
            }
        }
        impl Seek for Watching<'_> {
            fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
                self.1.seek(to)
            }
        }
        let folder = tempfile::tempdir().unwrap();
        let workspace = Workspace::of(&Home::at(folder.path()).unwrap(), "w");
        workspace.add_from(UPLOADS, "a.txt", Watching(&workspace, Cursor::new(b"mine"))).unwrap();
        assert_eq!(workspace.every_file().unwrap(), [("uploads/a.txt".into(), 4)]);
    }

    #[test]
    fn reading_cannot_leave_it() {
        let folder = tempfile::tempdir().unwrap();
        let (workspace, outside) =
            (Workspace::of(&Home::at(folder.path()).unwrap(), "w"), folder.path().join("outside.txt"));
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
