//! What the window can ask for. Each command unpacks its arguments and calls the engine; `ui/src/host` is the other side.

mod dialogs;
pub mod export;
mod files;
mod history;
mod library;
mod mcp;
mod parts;
mod settings;
mod tables;
mod turns;

use footnote_engine::Engine;
use tauri::ipc::Invoke;

use self::dialogs::choose_target;
use self::files::open_outside;

type App<'a> = tauri::State<'a, Engine>;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync {
    tauri::generate_handler![
        history::list_sessions,
        history::search_history,
        history::open_session,
        history::show_turn,
        history::rename_session,
        history::pin_session,
        history::discard_session,
        history::restore_session,
        history::delete_session,
        history::read_unsent,
        history::save_unsent,
        history::read_activity,
        turns::ask,
        turns::read_turn,
        turns::answer_with_marks,
        turns::stop,
        turns::steer,
        turns::approve,
        export::export_session,
        export::export_all,
        export::import_sessions,
        dialogs::pick_files,
        dialogs::pick_folder,
        dialogs::pick_model_file,
        files::open_snapshot,
        files::save_file,
        files::open_workspace,
        files::list_files,
        files::open_file,
        files::read_picture,
        files::open_link,
        files::open_data_folder,
        settings::save_interface,
        settings::save_instructions,
        settings::save_limits,
        settings::read_storage,
        settings::doctor,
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
