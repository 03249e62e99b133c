//! Reading, trying and saving the settings. A change answers with the settings as they then stand.

use footnote_protocol::doctor::Finding;
use footnote_protocol::history::Storage;
use footnote_protocol::settings::{CheckSettings, InterfaceSettings, Limits, Provider, PythonSettings};
use footnote_protocol::window::{FoundServer, ModelForm, SearchForm, SettingsView, WebForm};
use footnote_protocol::{Problem, Result};
use tauri::WebviewWindow;

use super::App;

#[tauri::command]
pub async fn read_settings(engine: App<'_>) -> Result<SettingsView> {
    Ok(engine.settings_view().await)
}

#[tauri::command]
pub async fn save_interface(window: WebviewWindow, engine: App<'_>, form: InterfaceSettings) -> Result<SettingsView> {
    let before = engine.interface();
    engine.save_interface(form)?;
    crate::window::adopt(&window, &engine, before).map_err(|error| Problem::Internal { detail: error.to_string() })?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn save_instructions(engine: App<'_>, text: String) -> Result<SettingsView> {
    engine.save_instructions(&text)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn save_limits(engine: App<'_>, form: Limits) -> Result<SettingsView> {
    engine.save_limits(form)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn read_storage(engine: App<'_>) -> Result<Storage> {
    engine.storage().await
}

#[tauri::command]
pub async fn doctor(engine: App<'_>) -> Result<Vec<Finding>> {
    Ok(engine.doctor(engine.language()).await)
}

#[tauri::command]
pub async fn save_model(engine: App<'_>, form: ModelForm) -> Result<SettingsView> {
    engine.save_model(&form).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn choose_model(engine: App<'_>, entry: String) -> Result<SettingsView> {
    engine.choose_model(&entry)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn remove_model(engine: App<'_>, entry: String) -> Result<SettingsView> {
    engine.remove_model(&entry).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn save_search(engine: App<'_>, form: SearchForm) -> Result<SettingsView> {
    engine.save_search(&form).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn delete_key(engine: App<'_>, name: String) -> Result<SettingsView> {
    engine.delete_key(&name).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn list_models(engine: App<'_>, form: ModelForm) -> Result<Vec<String>> {
    engine.list_models(&form).await
}

#[tauri::command]
pub async fn test_model(engine: App<'_>, form: ModelForm) -> Result<()> {
    engine.test_model(&form).await
}

#[tauri::command]
pub async fn test_search(engine: App<'_>, form: SearchForm) -> Result<usize> {
    engine.test_search(&form).await
}

#[tauri::command]
pub async fn test_provider(engine: App<'_>, provider: Provider, key: Option<String>) -> Result<usize> {
    engine.test_provider(provider, key.as_deref()).await
}

#[tauri::command]
pub async fn save_providers(engine: App<'_>, providers: Vec<Provider>) -> Result<SettingsView> {
    engine.save_providers(&providers)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn save_sites(engine: App<'_>, block_sites: Vec<String>, only_sites: Vec<String>) -> Result<SettingsView> {
    engine.save_sites(&block_sites, &only_sites)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn save_web(engine: App<'_>, form: WebForm) -> Result<SettingsView> {
    engine.save_web(&form)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn save_key(engine: App<'_>, name: String, key: String) -> Result<SettingsView> {
    engine.set_key(&name, &key).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn save_check(engine: App<'_>, form: CheckSettings) -> Result<SettingsView> {
    engine.save_check(form)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn find_servers(engine: App<'_>) -> Result<Vec<FoundServer>> {
    Ok(engine.find_servers().await)
}

#[tauri::command]
pub async fn save_python(engine: App<'_>, form: PythonSettings) -> Result<SettingsView> {
    engine.save_python(&form)?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn test_wolfram(engine: App<'_>, key: Option<String>) -> Result<()> {
    engine.test_wolfram(key.as_deref()).await
}
