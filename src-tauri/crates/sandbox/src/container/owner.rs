//! Who owns a container. The OS drops a file lock when its process dies, so a file that can be locked has no owner.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use footnote_setup::containers::ContainerEngine;
use footnote_setup::text::random_secret;

use super::discard;

const NAME_START: &str = "footnote-python-";

/// A locked file that has a container's name, and holds its engine's address.
pub struct Owner {
    pub container: String,
    path: PathBuf,
    file: File,
}

impl Owner {
    /// Of a container that is yet to be made, so that none ever exists unrecorded.
    pub fn claim(folder: &Path, address: &str) -> io::Result<Self> {
        let container = format!("{NAME_START}{:.16}", random_secret().map_err(io::Error::other)?);
        let path = folder.join(&container);
        fs::create_dir_all(folder)?;
        let mut file = File::create_new(&path)?;
        file.lock()?;
        file.write_all(address.as_bytes())?;
        Ok(Self { container, path, file })
    }

    /// If the engine fails to remove it, the file stays for a later start to try again.
    pub async fn remove_container(self, engine: &ContainerEngine) {
        if discard(engine, &self.container).await {
            let _ = fs::remove_file(&self.path);
        }
    }

    fn inherit(path: PathBuf) -> Option<(Self, String)> {
        let container = path.file_name()?.to_str().filter(|name| name.starts_with(NAME_START))?.into();
        let file = File::open(&path).ok()?;
        file.try_lock().ok()?;
        let owner = Self { container, path, file };
        // An empty file is one whose owner is about to lock it.
        let address = io::read_to_string(&owner.file).ok().filter(|address| !address.is_empty())?;
        Some((owner, address))
    }
}

impl Drop for Owner {
    /// Closing the file is not enough while a child that is being started has a copy of it.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

pub async fn clear_ownerless(folder: &Path) {
    let paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    for path in paths {
        if let Some((owner, address)) = Owner::inherit(path)
            && let Ok([engine]) = ContainerEngine::find(&[address]).await.as_deref()
        {
            owner.remove_container(engine).await;
        }
    }
}
