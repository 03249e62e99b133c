//! Installing and removing the optional parts.

use footnote_protocol::parts::{
    LocalModels, ModelChoice, Part, Progress, PythonView, Region, SearxngView, SetupEvent, Stage,
};
use footnote_protocol::window::SettingsView;
use footnote_protocol::{Problem, Result};
use tauri::{Emitter, WebviewWindow};

use super::App;
use super::settings::read_settings;

pub fn reporter(window: WebviewWindow, part: Part) -> impl Fn(Stage, Progress) + Sync {
    move |stage, progress| drop(window.emit("footnote://setup", SetupEvent { part, stage, progress }))
}

#[tauri::command]
pub fn cancel_setup(engine: App<'_>, part: Part) {
    engine.cancel_setup(part);
}

#[tauri::command]
pub async fn setup_checker(window: WebviewWindow, engine: App<'_>) -> Result<SettingsView> {
    engine.setup_checker(&reporter(window, Part::Checker)).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn remove_checker(engine: App<'_>) -> Result<SettingsView> {
    engine.remove_checker()?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn read_searxng(engine: App<'_>) -> Result<SearxngView> {
    Ok(engine.searxng_view().await)
}

#[tauri::command]
pub async fn setup_searxng(window: WebviewWindow, engine: App<'_>, region: Region) -> Result<SettingsView> {
    engine.setup_searxng(region, None, &reporter(window, Part::Searxng)).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn remove_searxng(engine: App<'_>) -> Result<SettingsView> {
    engine.remove_searxng().await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn read_local_models(engine: App<'_>) -> Result<LocalModels> {
    Ok(engine.local_models())
}

#[tauri::command]
pub async fn setup_model(window: WebviewWindow, engine: App<'_>, choice: ModelChoice) -> Result<SettingsView> {
    let installed = engine.setup_model_and_checker(&choice, &reporter(window, Part::Model)).await?;
    // The window reads the settings again after a failure, and so still finds the model. The words must make plain that
    // it was the checker which failed.
    if let Some(problem) = installed.checker_problem {
        let language = engine.language();
        let name = language.say("checker-name", &serde_json::Value::Null);
        return Err(Problem::DownloadBrokeOff { name, detail: language.explain(&problem).message });
    }
    read_settings(engine).await
}

#[tauri::command]
pub async fn remove_local_model(engine: App<'_>, id: String) -> Result<SettingsView> {
    engine.remove_local_model(Some(&id)).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn read_python(engine: App<'_>) -> Result<PythonView> {
    engine.python_view().await
}

#[tauri::command]
pub async fn setup_python(window: WebviewWindow, engine: App<'_>) -> Result<SettingsView> {
    engine.setup_python(&reporter(window, Part::Python)).await?;
    read_settings(engine).await
}

#[tauri::command]
pub async fn remove_python(engine: App<'_>) -> Result<SettingsView> {
    engine.remove_python().await?;
    read_settings(engine).await
}
