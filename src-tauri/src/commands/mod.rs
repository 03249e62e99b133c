//! What the window can ask for. Each command unpacks its arguments and calls the engine; `ui/src/host` is the other side.

pub mod export;
mod library;
mod mcp;
mod parts;
mod settings;
mod tables;

use std::ffi::OsStr;
use std::path::PathBuf;

use footnote_engine::{Engine, Running};
use footnote_protocol::record::CallId;
use footnote_protocol::research::Steer;
use footnote_protocol::window::{Ask, SnapshotView, WorkspaceFile};
use footnote_protocol::{Event, Problem, Result, Session, SessionId, SessionSummary, SnapshotId, Span, TurnStatus};
use tauri::ipc::Invoke;
use tauri::{Emitter, Manager, Url, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_notification::NotificationExt;
use tokio::sync::oneshot;

type App<'a> = tauri::State<'a, Engine>;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync {
    tauri::generate_handler![
        list_sessions,
        open_session,
        delete_session,
        ask,
        stop,
        steer,
        approve,
        open_snapshot,
        export::export_session,
        export::export_all,
        export::import_sessions,
        save_file,
        open_workspace,
        list_files,
        open_file,
        read_picture,
        pick_files,
        open_link,
        open_data_folder,
        settings::read_settings,
        settings::save_model,
        settings::choose_model,
        settings::remove_model,
        settings::save_search,
        settings::delete_key,
        settings::list_models,
        settings::test_model,
        settings::test_search,
        settings::test_provider,
        settings::save_providers,
        settings::save_sites,
        settings::save_web,
        settings::save_key,
        settings::save_check,
        settings::find_servers,
        settings::save_python,
        settings::test_wolfram,
        library::read_library,
        library::add_to_library,
        library::remove_from_library,
        library::refresh_library,
        library::pick_folder,
        library::list_library,
        library::search_library,
        library::open_document,
        library::read_page,
        library::open_original,
        library::save_ocr,
        library::setup_embedder,
        library::remove_embedder,
        mcp::list_mcp_servers,
        mcp::read_mcp_state,
        mcp::save_mcp_server,
        mcp::import_mcp_servers,
        mcp::remove_mcp_server,
        mcp::switch_mcp_server,
        mcp::set_mcp_permission,
        mcp::approve_always,
        parts::cancel_setup,
        parts::setup_checker,
        parts::remove_checker,
        parts::read_searxng,
        parts::setup_searxng,
        parts::remove_searxng,
        parts::read_local_models,
        parts::setup_model,
        parts::remove_local_model,
        parts::pick_model_file,
        parts::read_python,
        parts::setup_python,
        parts::remove_python,
        tables::list_tables,
        tables::read_rows,
        tables::save_table,
        tables::set_meaning,
        tables::reread_table,
        tables::save_chart,
        tables::save_database,
        tables::remove_database,
        tables::test_database,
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
            announce_report(&window, &event);
            // This fails only once the window has closed.
            let _ = window.emit("footnote://event", event);
        }
    });
    Ok(session)
}

/// A research takes minutes, in which people turn to other things.
fn announce_report(window: &WebviewWindow, event: &Event) {
    if let Event::Turn { turn, .. } = event
        && turn.research.is_some()
        && matches!(turn.status, TurnStatus::Done | TurnStatus::Failed)
    {
        let language = footnote_engine::system_language();
        let title = turn
            .error
            .as_ref()
            .map_or_else(|| language.say("phase-done", &Default::default()), |error| language.explain(error).message);
        let _ = window
            .notification()
            .builder()
            .title(title)
            .body(turn.question.chars().take(200).collect::<String>())
            .show();
    }
}

#[tauri::command]
fn steer(engine: App<'_>, session: SessionId, steer: Steer) {
    engine.steer(&session, steer);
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

#[tauri::command]
async fn list_files(engine: App<'_>, session: SessionId) -> Result<Vec<WorkspaceFile>> {
    engine.files(&session)
}

#[tauri::command]
async fn open_file(engine: App<'_>, session: SessionId, path: String) -> Result<()> {
    open_outside(engine.openable(&session, &path)?.as_os_str())
}

#[tauri::command]
async fn read_picture(engine: App<'_>, session: SessionId, id: String) -> Result<String> {
    engine.picture(&session, &id)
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
