//! The changes to the settings that also concern the window.

use footnote_engine::Engine;
use footnote_protocol::parts::{SetupEvent, SetupOptions};
use footnote_protocol::settings::InterfaceSettings;
use footnote_protocol::window::SettingsView;
use footnote_protocol::{Problem, Result, SetupProblem};
use tauri::WebviewWindow;

use crate::events::WindowEvent;

/// A change answers with the settings as they then stand.
pub async fn settings_after<T>(engine: &Engine, changed: Result<T>) -> Result<SettingsView> {
    changed?;
    Ok(engine.settings_view().await)
}

pub fn save_interface(window: &WebviewWindow, engine: &Engine, form: InterfaceSettings) -> Result<()> {
    let before = engine.config.interface();
    engine.config.save_interface(form)?;
    crate::window::adopt(window, engine, before).map_err(|error| Problem::Internal { detail: error.to_string() })
}

pub async fn setup_part(window: &WebviewWindow, engine: &Engine, part: &str, options: &SetupOptions) -> Result<()> {
    let report = |stage, progress| SetupEvent { part: part.into(), stage, progress }.send(window);
    let installed = engine.parts.install(part, options, &report).await?;
    // The window reads the settings again after a failure, and so still finds the model. The words must make plain that
    // it was the checker which failed.
    if let Some(problem) = installed.checker_problem {
        let language = engine.config.language();
        let name = language.say("checker-name", &serde_json::Value::Null);
        return Err(SetupProblem::DownloadBrokeOff { name, detail: language.explain(&problem).message }.into());
    }
    Ok(())
}
