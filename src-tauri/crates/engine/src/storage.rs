//! How much room the data folder takes, and for what.

use footnote_protocol::Result;
use footnote_protocol::history::Storage;
use walkdir::WalkDir;

use crate::{Engine, blocking};

const SESSIONS: [&str; 5] = ["history.", "workspaces", "tables", "backups", "damaged"];
const PARTS: [&str; 5] = ["models", "local-models", "llama.cpp", "python", "searxng"];

impl Engine {
    pub async fn storage(&self) -> Result<Storage> {
        let folder = self.data_folder().to_owned();
        blocking(move || {
            let mut storage = Storage { path: folder.display().to_string(), ..Storage::default() };
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let name = entry.file_name();
                let is_among = |starts: &[&str]| starts.iter().any(|start| name.to_string_lossy().starts_with(start));
                let share = match () {
                    () if is_among(&SESSIONS) => &mut storage.sessions,
                    () if is_among(&PARTS) => &mut storage.parts,
                    () if is_among(&["library."]) => &mut storage.library,
                    () => &mut storage.other,
                };
                let files = WalkDir::new(entry.path()).into_iter().flatten().filter(|file| file.file_type().is_file());
                *share += files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum::<u64>();
            }
            Ok(storage)
        })
        .await
    }
}
