//! What the sandbox keeps in the data folder.

use std::fs;
use std::path::{Path, PathBuf};

use footnote_protocol::{Problem, Result};
use footnote_setup::conda::Environment;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::policy::UPLOADS;

#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn within(data_folder: &Path) -> Self {
        Self(std::path::absolute(data_folder).unwrap_or_else(|_| data_folder.into()).join("python"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn environment(&self) -> Environment {
        Environment { folder: self.0.join("conda") }
    }

    /// Holds the name of the image that was built here.
    pub fn image_record(&self) -> PathBuf {
        self.0.join("image")
    }

    pub fn built_image(&self) -> Option<String> {
        fs::read_to_string(self.image_record()).ok()
    }

    /// Each data folder has its own, so that removing one leaves the others.
    pub fn image_to_build(&self) -> String {
        let hash = Sha256::digest(self.0.as_os_str().as_encoded_bytes());
        format!("localhost/footnote-python:{}", hex::encode(&hash[..6]))
    }

    /// A file for each container that may exist.
    pub fn owners(&self) -> PathBuf {
        self.0.join("containers")
    }

    pub fn proof(&self) -> PathBuf {
        self.0.join("proof")
    }

    pub fn forget_proof(&self) {
        let _ = fs::remove_file(self.proof());
    }

    /// Beside the real ones, since an engine in a virtual machine sees only some of the host's folders.
    pub fn trial_workspace(&self) -> Result<TempDir> {
        let made = fs::create_dir_all(&self.0).and_then(|()| TempDir::with_prefix_in("trial-", &self.0));
        made.and_then(|trial| fs::create_dir(trial.path().join(UPLOADS)).map(|()| trial))
            .map_err(|error| Problem::unwritable(&self.0, &error))
    }
}
