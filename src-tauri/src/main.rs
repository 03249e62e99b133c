//! The desktop shell: a window, and commands that forward to the engine.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;

use footnote_engine::{Engine, Verbosity};
use footnote_protocol::Language;
use tauri::{App, Emitter, Manager, RunEvent, Url, WebviewWindowBuilder};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

fn main() -> tauri::Result<()> {
    footnote_engine::serve_if_child();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .register_uri_scheme_protocol(commands::export::PRINT_SCHEME, commands::export::page_to_print)
        .plugin(tauri_plugin_notification::init())
        .invoke_handler(commands::handler())
        .setup(|app| Ok(open_window(app)?))
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        if let (RunEvent::Exit, Some(engine)) = (event, app.try_state::<Engine>()) {
            tauri::async_runtime::block_on(engine.stop_parts());
        }
    });
    Ok(())
}

fn open_window(app: &App) -> tauri::Result<()> {
    let engine = match Engine::open() {
        Ok(engine) => engine,
        // Someone who double-clicked has no terminal to read this in.
        Err(problem) => {
            let (words, handle) = (footnote_engine::system_language().explain(&problem), app.handle().clone());
            let dialog = app.dialog().message(format!("{}\n\n{}", words.message, words.hint));
            dialog.title("Footnote").kind(MessageDialogKind::Error).show(move |_| handle.exit(1));
            return Ok(());
        }
    };
    engine.start_logging(Verbosity::Quiet);
    app.manage(engine.clone());
    let (library, handle) = (engine.clone(), app.handle().clone());
    let show = move |view| drop(handle.emit("footnote://library", view));
    tauri::async_runtime::spawn(async move { library.follow_library(show).await });
    tauri::async_runtime::spawn(async move { tokio::join!(engine.start_parts(), engine.clear_leftovers()) });
    let window = WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?;
    window.initialization_script(language_script()).on_navigation(is_our_own).build().map(drop)
}

/// The window speaks the language that the command does. A web view's own guess can differ: WebKitGTK's is English
/// unless the locale's files are installed.
fn language_script() -> &'static str {
    match footnote_engine::system_language() {
        Language::English => "window.footnoteLanguage = 'en'",
        Language::Chinese => "window.footnoteLanguage = 'zh'",
    }
}

/// The web view shows the app and nothing else. Links open in the system's browser.
fn is_our_own(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some(if tauri::is_dev() { "localhost" } else { "tauri.localhost" })
}
