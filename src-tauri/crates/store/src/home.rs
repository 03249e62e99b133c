//! The data folder, which the window and the command share.

use std::fs::{self, DirBuilder};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use footnote_protocol::{Problem, Result};

use crate::disk::keep_private;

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

    /// A folder that exists is taken even if it cannot be written, since it can still be read.
    pub fn at(folder: &Path) -> Result<Self> {
        let unwritable = |error| Problem::unwritable(folder, &error);
        let made = DirBuilder::new().recursive(true).create(folder.join("locks"));
        made.or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) }).map_err(unwritable)?;
        keep_private(folder);
        Ok(Self(std::path::absolute(folder).map_err(unwritable)?.components().collect()))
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

    pub(crate) fn copies(&self) -> PathBuf {
        self.0.join("copies")
    }

    pub(crate) fn workspace(&self, session: &str) -> PathBuf {
        self.0.join("workspaces").join(session)
    }

    pub(crate) fn tables(&self, session: &str) -> PathBuf {
        self.0.join("tables").join(session)
    }

    /// It holds work that has begun and not ended, each piece named `SESSION.KIND`.
    pub(crate) fn unfinished(&self) -> PathBuf {
        self.0.join("unfinished")
    }

    pub(crate) fn damaged(&self) -> PathBuf {
        self.0.join("damaged")
    }

    pub(crate) fn lock(&self, name: &str) -> PathBuf {
        self.0.join("locks").join(format!("{name}.lock"))
    }
}

/// It need not exist.
pub(crate) fn remove_folder(path: &Path) -> Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Problem::unwritable(path, &error)),
        _ => Ok(()),
    }
}
