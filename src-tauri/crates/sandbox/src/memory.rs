//! Remembers the last choice of an engine in the data folder, since making one takes up to seconds.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use footnote_protocol::Result;
use footnote_protocol::settings::PythonSettings;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Sandbox;
use crate::bubblewrap::SYSTEM_PYTHON;
use crate::choice::Choice;
use crate::guest::PROOF;
use crate::platform::boot_id;
use crate::proof::Proof;

/// For what the key cannot see, such as an image that was replaced under its name.
const LASTING_SECONDS: u64 = 24 * 3600;
/// The user may be starting an engine right now.
const BRIEF_SECONDS: u64 = 30;

#[derive(Serialize, Deserialize)]
struct Remembered {
    key: String,
    /// In seconds since 1970.
    valid: std::ops::Range<u64>,
    outcome: Result<Proof>,
}

impl Sandbox {
    pub(crate) fn recall(&self, key: &str) -> Option<Result<Proof>> {
        let remembered: Remembered = serde_json::from_slice(&fs::read(self.folder.proof()).ok()?).ok()?;
        (remembered.key == key && remembered.valid.contains(&now())).then_some(remembered.outcome)
    }

    /// A failure to write costs only another proof.
    pub(crate) fn remember(&self, key: String, choice: &Choice) {
        let seconds = if choice.is_settled { LASTING_SECONDS } else { BRIEF_SECONDS };
        let remembered = Remembered { key, valid: now()..now() + seconds, outcome: choice.outcome.clone() };
        let write = || -> std::io::Result<()> {
            fs::create_dir_all(self.folder.path())?;
            let mut file = tempfile::NamedTempFile::new_in(self.folder.path())?;
            file.write_all(&serde_json::to_vec(&remembered)?)?;
            Ok(file.persist(self.folder.proof()).map(drop)?)
        };
        let _ = write();
    }

    /// Changes with anything that could change the choice, and asks no engine.
    pub(crate) fn memory_key(&self, settings: &PythonSettings) -> String {
        let mut paths = vec![self.folder.image_record(), SYSTEM_PYTHON.into()];
        paths.extend(self.folder.environment().prefix().map(|prefix| prefix.join("conda-meta")));
        paths.extend(self.system_bubblewrap.clone());
        paths.extend(self.engine_addresses.iter().filter_map(|address| Some(address.strip_prefix("unix://")?.into())));
        paths.extend(system_library_folders());
        let times: Vec<_> =
            paths.iter().map(|path| (path, path.metadata().and_then(|found| found.modified()).ok())).collect();
        let facts = (settings.engine, &settings.image, &self.engine_addresses, times, boot_id());
        hex::encode(Sha256::digest(format!("{} {PROOF} {facts:?}", env!("CARGO_PKG_VERSION"))))
    }
}

/// Where pip and the system's packages add libraries to the system's Python.
fn system_library_folders() -> Vec<PathBuf> {
    let Ok(program) = fs::canonicalize(SYSTEM_PYTHON) else { return Vec::new() };
    let versioned = program.file_name().unwrap_or_default();
    let roots = ["/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64"].map(Path::new);
    let folders = roots.iter().flat_map(|root| [root.join(versioned), root.join("python3")]);
    folders.flat_map(|folder| [folder.join("site-packages"), folder.join("dist-packages")]).collect()
}

fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
