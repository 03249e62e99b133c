//! Exports, printing and import.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use footnote_engine::{Engine, Export, file_name};
use footnote_protocol::record::ItemId;
use footnote_protocol::window::ExportFormat;
use footnote_protocol::{Problem, Result, SessionId};
use tauri::http::header::{CONTENT_TYPE, HeaderValue};
use tauri::http::{Request, Response};
use tauri::webview::PageLoadEvent;
use tauri::{Manager, UriSchemeContext, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Wry};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

use super::dialogs::{choose_file, choose_target};

pub const PRINT_SCHEME: &str = "footnote-print";
const PRINT_ADDRESS: &str =
    if cfg!(windows) { "http://footnote-print.localhost/" } else { "footnote-print://localhost/" };

/// The HTML that the newest print window shows.
static PAGE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub async fn export_session(
    window: &WebviewWindow,
    engine: &Engine,
    session: &str,
    format: ExportFormat,
    turn: Option<ItemId>,
) -> Result<Option<PathBuf>> {
    let shown = engine.sessions.open(session)?;
    let title = shown.turns.iter().find(|one| Some(one.id) == turn).map_or(&shown.title, |one| &one.question);
    let name = file_name(title, format);
    if format == ExportFormat::Pdf {
        let page = engine.export(session, ExportFormat::Html, turn, None).await?;
        return print(window, &name, page.bytes).map(|()| None);
    }
    let Some(path) = choose_target(window, &name).await else { return Ok(None) };
    save(window, &engine.export(session, format, turn, Some(&path)).await?, path)
}

pub async fn export_all(window: &WebviewWindow, engine: &Engine) -> Result<Option<PathBuf>> {
    let Some(path) = choose_target(window, "Footnote backup.json").await else { return Ok(None) };
    save(window, &engine.export_all().await?, path)
}

pub async fn import_sessions(window: &WebviewWindow, engine: &Engine) -> Result<Vec<SessionId>> {
    let Some(path) = choose_file(window, "json").await else { return Ok(Vec::new()) };
    let imported = engine.sessions.import(&path).await?;
    let count: usize = imported.iter().map(|one| one.corrected).sum();
    if count > 0 {
        warn(window, say(window, "import-corrected", serde_json::json!({ "count": count })));
    }
    Ok(imported.into_iter().map(|one| one.session).collect())
}

fn save(window: &WebviewWindow, export: &Export, path: PathBuf) -> Result<Option<PathBuf>> {
    export.save(&path)?;
    let left_out = export.left_out.iter().take(10);
    let lines: Vec<String> =
        left_out.map(|name| say(window, "export-left-out", serde_json::json!({ "name": name }))).collect();
    if !lines.is_empty() {
        warn(window, lines.join("\n"));
    }
    Ok(Some(path))
}

fn say(window: &WebviewWindow, id: &str, params: serde_json::Value) -> String {
    window.state::<Engine>().config.language().say(id, &params)
}

fn warn(window: &WebviewWindow, text: String) {
    window.dialog().message(text).parent(window).title("Footnote").kind(MessageDialogKind::Warning).show(drop);
}

/// The window has no capability, runs no script and goes nowhere else. It stays as a preview until it is closed.
fn print(parent: &WebviewWindow, title: &str, html: Vec<u8>) -> Result<()> {
    static OPENED: AtomicU32 = AtomicU32::new(0);
    let failed = |error: &dyn std::error::Error| Problem::Internal { detail: error.to_string() };
    *PAGE.lock().unwrap_or_else(PoisonError::into_inner) = html;
    let label = format!("print-{}", OPENED.fetch_add(1, Ordering::Relaxed));
    let address = Url::parse(PRINT_ADDRESS).map_err(|error| failed(&error))?;
    let opened = Once::new();
    let builder = WebviewWindowBuilder::new(parent.app_handle(), label, WebviewUrl::CustomProtocol(address))
        .title(title)
        .inner_size(820.0, 760.0)
        .disable_javascript()
        .on_navigation(|url| url.as_str().starts_with(PRINT_ADDRESS))
        .on_page_load(move |window, page| {
            if page.event() == PageLoadEvent::Finished {
                opened.call_once(|| drop(tauri::async_runtime::spawn_blocking(move || window.print())));
            }
        });
    builder.parent(parent).and_then(WebviewWindowBuilder::build).map(drop).map_err(|error| failed(&error))
}

/// Answers [`PRINT_SCHEME`].
pub fn page_to_print(_: UriSchemeContext<'_, Wry>, _: Request<Vec<u8>>) -> Response<Vec<u8>> {
    let mut response = Response::new(PAGE.lock().unwrap_or_else(PoisonError::into_inner).clone());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/html; charset=utf-8"));
    response
}
