//! Exports, printing and import.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use footnote_engine::{Engine, Export, Import, Landing, LeftOut, file_name};
use footnote_protocol::history::ImportSummary;

use footnote_protocol::window::{ExportChoices, ExportFormat};
use footnote_protocol::{Problem, Result};
use serde_json::json;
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
    choices: ExportChoices,
) -> Result<Option<PathBuf>> {
    let title = match choices.turn {
        Some(turn) => engine.sessions.document(session, turn)?.question,
        None => engine.sessions.open(session)?.title,
    };
    let name = file_name(&title, format);
    if format == ExportFormat::Pdf {
        let page = engine.export(session, ExportFormat::Html, choices, None).await?;
        return print(window, &name, page.bytes).map(|()| None);
    }
    let Some(path) = choose_target(window, &name).await else { return Ok(None) };
    save(window, &engine.export(session, format, choices, Some(&path)).await?, path)
}

pub async fn export_all(window: &WebviewWindow, engine: &Engine) -> Result<Option<PathBuf>> {
    let Some(path) = choose_target(window, "Footnote backup.zip").await else { return Ok(None) };
    warn(window, left_out_lines(window, &engine.back_up(&path).await?));
    Ok(Some(path))
}

pub async fn export_project(window: &WebviewWindow, engine: &Engine, project: &str) -> Result<Option<PathBuf>> {
    let name = PathBuf::from(file_name(&engine.library.project(project).await?.name, ExportFormat::Json))
        .with_extension("zip");
    let Some(path) = choose_target(window, &name.to_string_lossy()).await else { return Ok(None) };
    warn(window, left_out_lines(window, &engine.export_project(project, &path).await?));
    Ok(Some(path))
}

pub async fn import_sessions(window: &WebviewWindow, engine: &Engine) -> Result<ImportSummary> {
    let Some(path) = choose_file(window, &["zip", "json"]).await else { return Ok(ImportSummary::default()) };
    let Import { sessions, left_out, took_setup, .. } = engine.import(&path).await?;
    let mut lines = left_out_lines(window, &left_out);
    let count: usize = sessions.iter().map(|one| one.corrected).sum();
    lines.extend((count > 0).then(|| say(window, "import-corrected", json!({ "count": count }))));
    lines.extend(took_setup.map(|took| say(window, if took { "import-setup" } else { "import-no-setup" }, json!({}))));
    warn(window, lines);
    let changed = sessions.iter().filter(|one| one.landing != Landing::Present).count();
    Ok(ImportSummary { sessions: sessions.into_iter().map(|one| one.session).collect(), changed })
}

fn left_out_lines(window: &WebviewWindow, left_out: &[LeftOut]) -> Vec<String> {
    let language = window.state::<Engine>().config.language();
    let line = |LeftOut { name, problem }: &LeftOut| {
        say(window, "backup-left-out", json!({ "name": name, "cause": language.explain(problem).message }))
    };
    left_out.iter().map(line).collect()
}

fn save(window: &WebviewWindow, export: &Export, path: PathBuf) -> Result<Option<PathBuf>> {
    export.save(&path)?;
    warn(window, export.left_out.iter().map(|name| say(window, "export-left-out", json!({ "name": name }))).collect());
    Ok(Some(path))
}

fn say(window: &WebviewWindow, id: &str, params: serde_json::Value) -> String {
    window.state::<Engine>().config.language().say(id, &params)
}

fn warn(window: &WebviewWindow, mut lines: Vec<String>) {
    const MOST_LINES: usize = 10;
    if lines.len() > MOST_LINES {
        let more = say(window, "backup-more-lines", json!({ "count": lines.len() - MOST_LINES }));
        lines.splice(MOST_LINES.., [more]);
    }
    if !lines.is_empty() {
        let dialog = window.dialog().message(lines.join("\n\n"));
        dialog.parent(window).title("Footnote").kind(MessageDialogKind::Warning).show(drop);
    }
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
