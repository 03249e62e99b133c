//! A session's snapshots and files, and what is handed to the system to open.

use std::ffi::OsStr;
use std::path::PathBuf;

use footnote_protocol::window::{SnapshotView, WorkspaceFile};
use footnote_protocol::{Problem, Result, SessionId, SnapshotId, Span};
use tauri::{Url, WebviewWindow};

use super::{App, choose_target};

#[tauri::command]
pub async fn open_snapshot(
    engine: App<'_>,
    session: SessionId,
    snapshot: SnapshotId,
    highlights: Vec<Span>,
) -> Result<SnapshotView> {
    engine.snapshot(&session, snapshot, &highlights)
}

#[tauri::command]
pub async fn save_file(
    window: WebviewWindow,
    engine: App<'_>,
    session: SessionId,
    path: String,
) -> Result<Option<PathBuf>> {
    let Some(target) = choose_target(&window, path.rsplit('/').next().unwrap_or_default()).await else {
        return Ok(None);
    };
    engine.copy_out(&session, &path, &target).map(|()| Some(target))
}

#[tauri::command]
pub async fn open_workspace(engine: App<'_>, session: SessionId) -> Result<()> {
    open_outside(engine.workspace(&session)?.as_os_str())
}

#[tauri::command]
pub async fn list_files(engine: App<'_>, session: SessionId) -> Result<Vec<WorkspaceFile>> {
    engine.files(&session)
}

#[tauri::command]
pub async fn open_file(engine: App<'_>, session: SessionId, path: String) -> Result<()> {
    open_outside(engine.openable(&session, &path)?.as_os_str())
}

#[tauri::command]
pub async fn read_picture(engine: App<'_>, session: SessionId, id: String) -> Result<String> {
    engine.picture(&session, &id)
}

/// Only web addresses: the system would run whatever else it was handed.
#[tauri::command]
pub async fn open_link(url: String) -> Result<()> {
    let address = Url::parse(&url).ok().filter(|address| matches!(address.scheme(), "http" | "https"));
    open_outside(address.ok_or(Problem::BadAddress { url })?.as_str().as_ref())
}

#[tauri::command]
pub async fn open_data_folder(engine: App<'_>) -> Result<()> {
    open_outside(engine.data_folder().as_os_str())
}

pub fn open_outside(target: &OsStr) -> Result<()> {
    open::that_detached(target)
        .map_err(|error| Problem::NoOpener { target: target.display().to_string(), detail: error.to_string() })
}
