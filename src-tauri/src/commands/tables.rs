//! Tables, charts and databases.

use std::path::PathBuf;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_engine::write_whole;
use footnote_protocol::table::{Reading, RowRange, Table, TableFormat};
use footnote_protocol::window::{DatabaseForm, SettingsView};
use footnote_protocol::{Problem, Result, SessionId};
use serde_json::Value;
use tauri::WebviewWindow;

use super::settings::read_settings;
use super::{App, choose_target};

#[tauri::command]
pub async fn list_tables(engine: App<'_>, session: SessionId) -> Result<Vec<Table>> {
    engine.tables(&session).await
}

#[tauri::command]
pub async fn read_rows(engine: App<'_>, session: SessionId, name: String, range: RowRange) -> Result<Vec<Vec<Value>>> {
    engine.rows(&session, name, range).await
}

#[tauri::command]
pub async fn save_table(
    window: WebviewWindow,
    engine: App<'_>,
    session: SessionId,
    name: String,
    format: TableFormat,
) -> Result<Option<PathBuf>> {
    let ending = if format == TableFormat::Csv { "csv" } else { "xlsx" };
    let Some(target) = choose_target(&window, &format!("{name}.{ending}")).await else { return Ok(None) };
    engine.save_table(&session, name, format, &target).await.map(|()| Some(target))
}

#[tauri::command]
pub async fn set_meaning(
    engine: App<'_>,
    session: SessionId,
    name: String,
    column: Option<String>,
    text: String,
) -> Result<Table> {
    engine.set_meaning(&session, name, column, text).await
}

#[tauri::command]
pub async fn reread_table(engine: App<'_>, session: SessionId, name: String, reading: Reading) -> Result<Vec<Table>> {
    engine.reread_table(&session, name, reading).await
}

/// `content` is the picture that the window drew, in base64.
#[tauri::command]
pub async fn save_chart(window: WebviewWindow, name: String, content: String) -> Result<Option<PathBuf>> {
    let bytes = BASE64_STANDARD.decode(content).map_err(|error| Problem::Internal { detail: error.to_string() })?;
    let Some(target) = choose_target(&window, &name).await else { return Ok(None) };
    write_whole(&target, &bytes[..]).map(|()| Some(target))
}

#[tauri::command]
pub async fn save_database(engine: App<'_>, form: DatabaseForm) -> Result<SettingsView> {
    engine.save_database(&form).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn remove_database(engine: App<'_>, entry: String) -> Result<SettingsView> {
    engine.remove_database(&entry).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn test_database(engine: App<'_>, form: DatabaseForm) -> Result<()> {
    engine.test_database(&form).await
}
