//! Listing, searching, opening, changing and deleting sessions.

use footnote_protocol::history::{ActivityView, FoundSession, UnsentQuestion};
use footnote_protocol::record::ItemId;
use footnote_protocol::{Result, Session, SessionId, SessionSummary};

use super::App;

#[tauri::command]
pub async fn list_sessions(engine: App<'_>, limit: u32) -> Result<Vec<SessionSummary>> {
    engine.first_sessions(limit)
}

#[tauri::command]
pub async fn search_history(engine: App<'_>, query: String) -> Result<Vec<FoundSession>> {
    engine.search_history(&query).await
}

#[tauri::command]
pub async fn open_session(engine: App<'_>, session: SessionId) -> Result<Session> {
    engine.session(&session)
}

#[tauri::command]
pub async fn show_turn(engine: App<'_>, session: SessionId, turn: ItemId) -> Result<Session> {
    engine.show_turn(&session, turn)
}

#[tauri::command]
pub async fn rename_session(engine: App<'_>, session: SessionId, title: String) -> Result<()> {
    engine.rename_session(&session, &title)
}

#[tauri::command]
pub async fn pin_session(engine: App<'_>, session: SessionId, pinned: bool) -> Result<()> {
    engine.pin_session(&session, pinned)
}

#[tauri::command]
pub async fn discard_session(engine: App<'_>, session: SessionId) -> Result<()> {
    engine.discard_session(&session)
}

#[tauri::command]
pub async fn restore_session(engine: App<'_>, session: SessionId) -> Result<()> {
    engine.restore_session(&session)
}

#[tauri::command]
pub async fn delete_session(engine: App<'_>, session: SessionId) -> Result<()> {
    engine.delete_session(&session)
}

#[tauri::command]
pub async fn read_unsent(engine: App<'_>) -> Result<Vec<UnsentQuestion>> {
    engine.unsent()
}

#[tauri::command]
pub async fn save_unsent(engine: App<'_>, unsent: UnsentQuestion) -> Result<()> {
    engine.save_unsent(&unsent)
}

#[tauri::command]
pub async fn read_activity(engine: App<'_>, days: Option<u16>) -> Result<ActivityView> {
    engine.activity(days).await
}
