//! What the window can ask for. Each command unpacks its arguments and calls the engine; `ui/src/host` is the other side.

use std::ffi::OsStr;
use std::path::PathBuf;

use footnote_engine::{Engine, Running, file_name, write_whole};
use footnote_protocol::record::CallId;
use footnote_protocol::settings::{CheckSettings, Provider};
use footnote_protocol::window::{Ask, ExportFormat, ModelForm, SearchForm, SettingsView, SnapshotView, WebForm};
use footnote_protocol::{Problem, Result, Session, SessionId, SessionSummary, SnapshotId, Span};
use tauri::ipc::Invoke;
use tauri::{Emitter, Manager, Url, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tokio::sync::oneshot;

type App<'a> = tauri::State<'a, Engine>;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync {
    tauri::generate_handler![
        list_sessions,
        open_session,
        delete_session,
        ask,
        stop,
        approve,
        open_snapshot,
        export_session,
        save_file,
        open_workspace,
        pick_files,
        open_link,
        open_data_folder,
        read_settings,
        save_model,
        choose_model,
        remove_model,
        save_search,
        delete_key,
        list_models,
        test_model,
        test_search,
        save_providers,
        save_sites,
        save_web,
        save_key,
        test_provider,
        save_check,
        setup_checker,
        cancel_setup,
        remove_checker,
    ]
}

#[tauri::command]
async fn list_sessions(engine: App<'_>) -> Result<Vec<SessionSummary>> {
    engine.sessions()
}

#[tauri::command]
async fn open_session(engine: App<'_>, session: SessionId) -> Result<Session> {
    engine.session(&session)
}

#[tauri::command]
async fn delete_session(engine: App<'_>, session: SessionId) -> Result<()> {
    engine.delete_session(&session)
}

#[tauri::command]
async fn ask(window: WebviewWindow, engine: App<'_>, request: Ask) -> Result<SessionId> {
    let Running { session, mut events } = engine.ask(request).await?;
    tauri::async_runtime::spawn(async move {
        while let Some(event) = events.recv().await {
            // This fails only once the window has closed.
            let _ = window.emit("footnote://event", event);
        }
    });
    Ok(session)
}

#[tauri::command]
fn stop(engine: App<'_>, session: SessionId) {
    engine.stop(&session);
}

#[tauri::command]
fn approve(engine: App<'_>, session: SessionId, call: CallId, allow: bool) {
    engine.approve(&session, call, allow);
}

#[tauri::command]
async fn open_snapshot(
    engine: App<'_>,
    session: SessionId,
    snapshot: SnapshotId,
    highlights: Vec<Span>,
) -> Result<SnapshotView> {
    engine.snapshot(&session, snapshot, &highlights)
}

#[tauri::command]
async fn export_session(
    window: WebviewWindow,
    engine: App<'_>,
    session: SessionId,
    format: ExportFormat,
) -> Result<Option<PathBuf>> {
    let name = file_name(&engine.session(&session)?.title, format);
    let Some(path) = choose_target(&window, &name).await else { return Ok(None) };
    write_whole(&path, engine.export(&session, format)?.as_bytes()).map(|()| Some(path))
}

#[tauri::command]
async fn save_file(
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
async fn open_workspace(engine: App<'_>, session: SessionId) -> Result<()> {
    open_outside(engine.workspace(&session)?.as_os_str())
}

/// None if the user cancels. The dialog itself asks before replacing a file.
async fn choose_target(window: &WebviewWindow, name: &str) -> Option<PathBuf> {
    let (sender, chosen) = oneshot::channel();
    let folder = window.path().document_dir().or_else(|_| window.path().home_dir()).unwrap_or_default();
    window
        .dialog()
        .file()
        .set_parent(window)
        .set_directory(folder)
        .set_file_name(name)
        .save_file(|path| drop(sender.send(path)));
    chosen.await.ok()??.into_path().ok()
}

#[tauri::command]
async fn pick_files(window: WebviewWindow) -> Vec<PathBuf> {
    let (sender, chosen) = oneshot::channel();
    window.dialog().file().set_parent(&window).pick_files(|paths| drop(sender.send(paths)));
    chosen.await.ok().flatten().into_iter().flatten().filter_map(|path| path.into_path().ok()).collect()
}

/// Only web addresses: the system would run whatever else it was handed.
#[tauri::command]
async fn open_link(url: String) -> Result<()> {
    let address = Url::parse(&url).ok().filter(|address| matches!(address.scheme(), "http" | "https"));
    open_outside(address.ok_or(Problem::BadAddress { url })?.as_str().as_ref())
}

#[tauri::command]
async fn open_data_folder(engine: App<'_>) -> Result<()> {
    open_outside(engine.data_folder().as_os_str())
}

fn open_outside(target: &OsStr) -> Result<()> {
    open::that_detached(target)
        .map_err(|error| Problem::NoOpener { target: target.display().to_string(), detail: error.to_string() })
}

#[tauri::command]
async fn read_settings(engine: App<'_>) -> Result<SettingsView> {
    Ok(engine.settings_view().await)
}

#[tauri::command]
async fn save_model(engine: App<'_>, form: ModelForm) -> Result<SettingsView> {
    engine.save_model(&form).await?;
    read_settings(engine).await
}

#[tauri::command]
async fn choose_model(engine: App<'_>, entry: String) -> Result<SettingsView> {
    engine.choose_model(&entry)?;
    read_settings(engine).await
}

#[tauri::command]
async fn remove_model(engine: App<'_>, entry: String) -> Result<SettingsView> {
    engine.remove_model(&entry).await?;
    read_settings(engine).await
}

#[tauri::command]
async fn save_search(engine: App<'_>, form: SearchForm) -> Result<SettingsView> {
    engine.save_search(&form).await?;
    read_settings(engine).await
}

#[tauri::command]
async fn delete_key(engine: App<'_>, name: String) -> Result<SettingsView> {
    engine.delete_key(&name).await?;
    read_settings(engine).await
}

#[tauri::command]
async fn list_models(engine: App<'_>, form: ModelForm) -> Result<Vec<String>> {
    engine.list_models(&form).await
}

#[tauri::command]
async fn test_model(engine: App<'_>, form: ModelForm) -> Result<()> {
    engine.test_model(&form).await
}

#[tauri::command]
async fn test_search(engine: App<'_>, form: SearchForm) -> Result<usize> {
    engine.test_search(&form).await
}

#[tauri::command]
async fn test_provider(engine: App<'_>, provider: Provider, key: Option<String>) -> Result<usize> {
    engine.test_provider(provider, key.as_deref()).await
}

#[tauri::command]
async fn save_providers(engine: App<'_>, providers: Vec<Provider>) -> Result<SettingsView> {
    engine.save_providers(&providers)?;
    read_settings(engine).await
}

#[tauri::command]
async fn save_sites(engine: App<'_>, block_sites: Vec<String>, only_sites: Vec<String>) -> Result<SettingsView> {
    engine.save_sites(&block_sites, &only_sites)?;
    read_settings(engine).await
}

#[tauri::command]
async fn save_web(engine: App<'_>, form: WebForm) -> Result<SettingsView> {
    engine.save_web(&form)?;
    read_settings(engine).await
}

#[tauri::command]
async fn save_key(engine: App<'_>, name: String, key: String) -> Result<SettingsView> {
    engine.set_key(&name, &key).await?;
    read_settings(engine).await
}

#[tauri::command]
async fn save_check(engine: App<'_>, form: CheckSettings) -> Result<SettingsView> {
    engine.save_check(form)?;
    read_settings(engine).await
}

#[tauri::command]
async fn setup_checker(window: WebviewWindow, engine: App<'_>) -> Result<SettingsView> {
    engine.setup_checker(&|progress| drop(window.emit("footnote://setup", progress))).await?;
    read_settings(engine).await
}

#[tauri::command]
fn cancel_setup(engine: App<'_>) {
    engine.cancel_setup();
}

#[tauri::command]
async fn remove_checker(engine: App<'_>) -> Result<SettingsView> {
    engine.remove_checker()?;
    read_settings(engine).await
}
