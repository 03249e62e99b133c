//! The folders that downloads go to: their space, their lock, and slow work on them.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use footnote_protocol::{Problem, Result, SetupProblem};

const MEGABYTE: u64 = 1_000_000;

/// On the disk where `folder` is, or will be.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    folder.ancestors().find_map(|existing| fs4::available_space(existing).ok())
}

/// A disk that does not tell its space gets the benefit of the doubt.
pub fn need_space(folder: &Path, bytes: u64) -> Result<()> {
    match free_bytes(folder) {
        Some(free) if free < bytes => Err(SetupProblem::NoSpace {
            path: folder.display().to_string(),
            needed_megabytes: bytes.div_ceil(MEGABYTE),
            free_megabytes: free / MEGABYTE,
        }
        .into()),
        _ => Ok(()),
    }
}

pub struct Lock(File);

impl Drop for Lock {
    /// Closing the file is not enough while a child that is being started has a copy of it.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// The window and the command must not write one folder together.
pub fn lock(folder: &Path) -> Result<Lock> {
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join("lock")))
        .map_err(|error| Problem::unwritable(folder, &error))?;
    file.try_lock().map(|()| Lock(file)).map_err(|_| SetupProblem::DownloadBusy.into())
}

/// It need not exist.
pub fn remove_folder(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Problem::unwritable(folder, &error)),
        _ => Ok(()),
    }
}

/// Runs slow work off the async threads, so that Stop is still heard.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Problem::Internal { detail: error.to_string() })?
}
