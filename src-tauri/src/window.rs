//! The one window: opening it, finding it again, and giving it the user's language, theme and zoom.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use footnote_engine::Engine;
use footnote_protocol::settings::{self, InterfaceSettings};
use footnote_protocol::{Language, Problem};
use tauri::plugin::TauriPlugin;
use tauri::{App, AppHandle, Manager, Theme, Url, WebviewWindow, WebviewWindowBuilder, Wry};
use tauri_plugin_dialog::{DialogExt, MessageDialogBuilder, MessageDialogKind};
use tauri_plugin_window_state::StateFlags;

use crate::events::MAIN;
use crate::menu;

/// A second start brings the first one's window forward. On Linux, each data folder may have its own.
pub fn only_one(data_folder: &Path) -> TauriPlugin<Wry> {
    let mut digest = DefaultHasher::new();
    data_folder.hash(&mut digest);
    let builder = tauri_plugin_single_instance::Builder::new().callback(|app, _, _| bring_forward(app));
    builder.dbus_id(format!("app.footnote.desktop.folder{:x}", digest.finish())).build()
}

pub fn remembered(data_folder: &Path) -> TauriPlugin<Wry> {
    tauri_plugin_window_state::Builder::new()
        .with_filename(data_folder.join("window.json").to_string_lossy())
        .with_state_flags(StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED | StateFlags::FULLSCREEN)
        .with_filter(|label| label == MAIN)
        .build()
}

pub fn open(app: &App, engine: &Engine) -> tauri::Result<()> {
    let interface = engine.config.interface();
    let window = WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
        .initialization_script(first_frame_script(interface))
        .theme(theme(interface))
        .on_navigation(is_our_own)
        .build()?;
    menu::install(&window, engine.config.language())?;
    if let Some(warning) = engine.sessions.warning() {
        problem_dialog(app.handle(), engine.config.language(), &warning).parent(&window).show(drop);
    }
    window.set_zoom(interface.zoom_factor())
}

/// After the settings have changed from `before`.
pub fn adopt(window: &WebviewWindow, engine: &Engine, before: InterfaceSettings) -> tauri::Result<()> {
    let now = engine.config.interface();
    if now.language != before.language {
        menu::install(window, engine.config.language())?;
    }
    if now.theme != before.theme {
        window.set_theme(theme(now))?;
    }
    window.set_zoom(now.zoom_factor())
}

pub fn problem_dialog(app: &AppHandle, language: Language, problem: &Problem) -> MessageDialogBuilder<Wry> {
    let words = language.explain(problem);
    app.dialog()
        .message(format!("{}\n\n{}", words.message, words.hint))
        .title("Footnote")
        .kind(MessageDialogKind::Error)
}

fn bring_forward(app: &AppHandle) {
    if let Some(window) = app.get_webview_window(MAIN) {
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}

fn theme(interface: InterfaceSettings) -> Option<Theme> {
    match interface.theme {
        settings::Theme::System => None,
        settings::Theme::Light => Some(Theme::Light),
        settings::Theme::Dark => Some(Theme::Dark),
    }
}

/// The system's language comes from here because a web view's own guess can differ: WebKitGTK's is English unless the
/// locale's files are installed.
fn first_frame_script(interface: InterfaceSettings) -> String {
    let language = match footnote_engine::system_language() {
        Language::English => "en",
        Language::Chinese => "zh",
    };
    format!("window.footnoteLanguage = '{language}'; window.footnoteInterface = {}", serde_json::json!(interface))
}

/// The web view shows the app and nothing else. Links open in the system's browser.
fn is_our_own(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some(if tauri::is_dev() { "localhost" } else { "tauri.localhost" })
}
