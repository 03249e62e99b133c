//! The data folder, which the window and the command share.

use std::fs::{self, DirBuilder};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use footnote_protocol::{Problem, Result};

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `FOOTNOTE_HOME`, or the platform's usual place.
    pub fn locate() -> Result<Self> {
        if let Some(folder) = std::env::var_os("FOOTNOTE_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        let platform = etcetera::base_strategy::choose_native_strategy();
        let platform =
            platform.map_err(|error| Problem::unwritable(Path::new("FOOTNOTE_HOME"), &io::Error::other(error)))?;
        Self::at(&platform.data_dir().join("footnote"))
    }

    pub fn at(folder: &Path) -> Result<Self> {
        let mut builder = DirBuilder::new();
        // Questions and documents are nobody else's business. On Windows the profile folder already sees to that.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(folder.join("locks")).and_then(|()| std::path::absolute(folder));
        made.map(|folder| Self(folder.components().collect())).map_err(|error| Problem::unwritable(folder, &error))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn logs(&self) -> PathBuf {
        self.0.join("logs")
    }

    pub(crate) fn history(&self) -> PathBuf {
        self.0.join("history.db")
    }

    pub(crate) fn backups(&self) -> PathBuf {
        self.0.join("backups")
    }

    pub(crate) fn damaged(&self) -> PathBuf {
        self.0.join("damaged")
    }

    pub(crate) fn lock(&self, name: &str) -> PathBuf {
        self.0.join("locks").join(format!("{name}.lock"))
    }
}

/// Writes a file so that a crash or a full disk leaves the old one or the new one, never half of either.
pub fn write_whole(path: &Path, mut contents: impl Read) -> Result<()> {
    let mut write = || {
        // Through a link, the file that it leads to is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        io::copy(&mut contents, &mut draft)?;
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| Problem::unwritable(path, &error))
}

/// It need not exist.
pub(crate) fn remove_folder(path: &Path) -> Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Problem::unwritable(path, &error)),
        _ => Ok(()),
    }
}
