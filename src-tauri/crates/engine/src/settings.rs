//! What the settings pages show, gathered from the services.

use std::path::Path;

use footnote_protocol::Result;
use footnote_protocol::history::Storage;
use footnote_protocol::window::SettingsView;
use footnote_services::config::hosted_at;
use footnote_services::parts::PARTS;
use footnote_services::wolfram::WolframClient;
use footnote_setup::blocking;
use footnote_store::settings::has_chosen_model;
use walkdir::WalkDir;

use crate::engine::Engine;

/// The names in the data folder that belong to sessions begin with one of these.
const OF_SESSIONS: [&str; 8] =
    ["history.", "pasted", "workspaces", "tables", "backups", "copies", "damaged", "unfinished"];

impl Engine {
    pub async fn settings_view(&self) -> SettingsView {
        let (loaded, settings) = (self.config.settings(), self.config.sound_settings());
        let has_no_session = || self.sessions.first(1).is_ok_and(|sessions| sessions.is_empty());
        SettingsView {
            path: self.config.home().settings().display().to_string(),
            browser: self.web.browser_program().map(|program| program.display().to_string()),
            presets: footnote_models::dialects::presets(),
            is_first_run: !has_chosen_model(self.config.home()) && has_no_session(),
            model_host: hosted_at(&settings, None),
            keys: self.config.key_states(&settings).await,
            providers: self.search.views(&settings).await,
            settings,
            problem: loaded.err(),
            spent_millionths: self.config.spent_this_month(),
            downloads: self.parts.downloads(),
            has_old_checker: self.turns.checker.has_old_model(),
        }
    }

    /// `typed_key` is an AppID that is not saved yet.
    pub async fn test_wolfram(&self, typed_key: Option<&str>) -> Result<()> {
        WolframClient::test(&self.config, typed_key).await
    }

    /// Adds up how much room the data folder takes, and for what.
    pub async fn storage(&self) -> Result<Storage> {
        let folder = self.data_folder().to_owned();
        blocking(move || {
            let mut storage = Storage { path: folder.display().to_string(), ..Storage::default() };
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                *share_of(&mut storage, &entry.file_name().to_string_lossy()) += bytes_in(&entry.path());
            }
            Ok(storage)
        })
        .await
    }
}

fn share_of<'a>(storage: &'a mut Storage, name: &str) -> &'a mut u64 {
    if OF_SESSIONS.iter().any(|start| name.starts_with(start)) {
        &mut storage.sessions
    } else if PARTS.iter().flat_map(|part| part.folders).any(|start| name.starts_with(start)) {
        &mut storage.parts
    } else if name.starts_with("library.") || name == "papers" {
        &mut storage.library
    } else {
        &mut storage.other
    }
}

fn bytes_in(path: &Path) -> u64 {
    let files = WalkDir::new(path).into_iter().flatten().filter(|file| file.file_type().is_file());
    files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}
