//! The desktop shell: a window, its menus, and commands that forward to the engine.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod events;
mod menu;
#[cfg(test)]
mod typescript;
mod window;

use footnote_engine::{Engine, Verbosity};
use footnote_protocol::Problem;
use tauri::async_runtime::{block_on, spawn};
use tauri::{App, Builder, Manager, RunEvent, Wry};

use crate::events::WindowEvent;

const BETWEEN_CHORES: std::time::Duration = std::time::Duration::from_secs(20);

fn main() -> tauri::Result<()> {
    footnote_engine::serve_if_child();
    let runtime = footnote_engine::runtime();
    tauri::async_runtime::set(runtime.handle().clone());
    let builder = match Engine::open() {
        Ok(engine) => with_engine(engine),
        Err(problem) => with_apology(problem),
    };
    builder.plugin(tauri_plugin_dialog::init()).build(tauri::generate_context!())?.run(|app, event| {
        if let (RunEvent::Exit, Some(engine)) = (event, app.try_state::<Engine>()) {
            engine.sessions.delete_discarded();
            block_on(engine.search.stop_searxng());
        }
    });
    Ok(())
}

fn with_engine(engine: Engine) -> Builder<Wry> {
    Builder::default()
        .plugin(window::only_one(engine.data_folder()))
        .plugin(window::remembered(engine.data_folder()))
        .plugin(tauri_plugin_notification::init())
        .register_uri_scheme_protocol(commands::PRINT_SCHEME, commands::page_to_print)
        .invoke_handler(commands::handler())
        .on_menu_event(menu::on_choice)
        .manage(engine.clone())
        .setup(move |app| {
            engine.start_logging(Verbosity::Quiet);
            start_chores(app, &engine);
            Ok(window::open(app, &engine)?)
        })
}

/// Someone who double-clicked has no terminal to read the problem in.
fn with_apology(problem: Problem) -> Builder<Wry> {
    Builder::default().setup(move |app| {
        let handle = app.handle().clone();
        window::problem_dialog(app.handle(), footnote_engine::system_language(), &problem)
            .show(move |_| handle.exit(1));
        Ok(())
    })
}

fn start_chores(app: &App, engine: &Engine) {
    let Engine { library, mcp, python, search, sessions, .. } = engine.clone();
    let handle = app.handle().clone();
    spawn(async move { library.follow(|view| view.send(&handle)).await });
    spawn(async move { tokio::join!(search.start_searxng(), python.clear_leftovers(), mcp.move_secrets()) });
    std::thread::spawn(move || {
        sessions.delete_discarded();
        let _ = sessions.index();
        loop {
            sessions.look_after();
            std::thread::sleep(BETWEEN_CHORES);
        }
    });
}
