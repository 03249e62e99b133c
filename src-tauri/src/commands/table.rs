//! Every command of the window. `ui/src/bindings/Commands.ts` is generated from this table, comments included.

use std::path::PathBuf;

use footnote_engine::{Added, Decision};
use footnote_protocol::doctor::Finding;
use footnote_protocol::grid::{Grid, GridEstimate};
use footnote_protocol::history::{ActivityView, FoundSession, HistoryCopy, ImportSummary, Storage, UnsentQuestion};
use footnote_protocol::library::{
    DocumentId, DocumentView, LibraryHit, LibraryView, Listed, Listing, PageImage, TextOf,
};
use footnote_protocol::mcp::{McpForm, McpServer, McpState, Permission};
use footnote_protocol::parts::{LocalModels, PythonView, SearxngView, SetupOptions};
use footnote_protocol::project::{Project, ProjectId, RecordsImported};
use footnote_protocol::record::{CallId, ItemId};
use footnote_protocol::research::Steer;
use footnote_protocol::revision::{Compared, Part};
use footnote_protocol::settings::{CheckSettings, InterfaceSettings, Limits, PythonSettings, SpendingSettings};
use footnote_protocol::table::{Reading, RowRange, Rows, Table, TableFormat};
use footnote_protocol::window::{
    Ask, DatabaseForm, ExportChoices, ExportFormat, ExportPreview, FoundServer, ModelForm, SearchForm, SettingsView,
    SnapshotView, WebForm, WorkspaceFile,
};
use footnote_protocol::{Name, Problem, Session, SessionId, SessionSummary, SnapshotId, SourceId, Span, Work};

use super::files::open_outside;
use super::settings::settings_after;
use super::turns::forward;
use super::{dialogs, export, files, settings};
use crate::events::WindowEvent;

commands! { |engine, window|
    // Sessions

    /// Lists the pinned sessions, and then the newest first.
    list_sessions(limit: u32) -> Vec<SessionSummary> = engine.sessions.first(limit)?;
    /// Finds at most 30 sessions that hold words beginning with each word of the query.
    search_history(query: String) -> Vec<FoundSession> = engine.sessions.search(&query).await?;
    open_session(session: SessionId) -> Session = engine.sessions.open(&session)?;
    /// Shows the branch that holds the turn. A running session cannot change its branch.
    show_turn(session: SessionId, turn: ItemId) -> Session = engine.sessions.show_turn(&session, turn)?;
    rename_session(session: SessionId, title: String) -> () = engine.sessions.rename(&session, &title)?;
    pin_session(session: SessionId, pinned: bool) -> () = engine.sessions.pin(&session, pinned)?;
    /// Stops and hides the session. Unless it is restored, it is deleted when the app ends.
    discard_session(session: SessionId) -> () = engine.sessions.discard(&session)?;
    restore_session(session: SessionId) -> () = engine.sessions.restore(&session)?;
    delete_session(session: SessionId) -> () = engine.sessions.delete(&session)?;
    read_unsent() -> Vec<UnsentQuestion> = engine.sessions.unsent()?;
    /// A question with no text and no attachments is removed.
    save_unsent(unsent: UnsentQuestion) -> () = engine.sessions.save_unsent(&unsent)?;
    /// Null days means all time.
    read_activity(days: Option<u16>) -> ActivityView = engine.sessions.activity(days).await?;

    // Turns

    /// Gives the session once the question is recorded, possibly after its first events. A failure records nothing.
    ask(request: Ask) -> SessionId = forward(window, &engine, engine.turns.ask(request).await?);
    /// Reads the unread sentences of a finished turn. It returns at once, and `verdicts` events follow.
    read_turn(session: SessionId, turn: ItemId) -> () = {
        forward(window, &engine, engine.turns.read_turn(&session, turn)?);
    };
    /// Gives the answer's Markdown, with each mark's words after its sentence.
    answer_with_marks(session: SessionId, turn: ItemId) -> String = engine.answer_with_marks(&session, turn)?;
    /// Gives the answer as formatted text for the clipboard. It must never be put in the page.
    answer_as_html(session: SessionId, choices: ExportChoices) -> String = engine.answer_as_html(&session, &choices)?;
    /// Gives a part of a version as Markdown.
    read_part(session: SessionId, turn: ItemId, part: Part) -> String = engine.sessions.part(&session, turn, part)?;
    compare_versions(session: SessionId, older: ItemId, newer: ItemId) -> Vec<Compared> =
        engine.sessions.compare(&session, older, newer)?;
    /// This also ends a reading of the session's sentences.
    stop(session: SessionId) -> () = engine.turns.active.stop(&session);
    /// Gives false if the research has ended.
    steer(session: SessionId, steer: Steer) -> bool = engine.turns.active.steer(&session, steer);
    approve(session: SessionId, call: CallId, allow: bool) -> () =
        engine.turns.active.decide(&session, call, if allow { Decision::Once } else { Decision::Refused });
    /// Allows the call, and with it its MCP tool from now on, or its site or all queries for the session.
    approve_always(session: SessionId, call: CallId) -> () = engine.turns.active.decide(&session, call, Decision::Always);

    // Sources and files

    open_snapshot(session: SessionId, snapshot: SnapshotId, highlights: Vec<Span>) -> SnapshotView =
        engine.snapshot(&session, snapshot, &highlights)?;
    /// Draws a page of a PDF, which takes about a second. The first page is 1.
    read_page(of: TextOf, page: usize, highlights: Vec<Span>) -> PageImage =
        engine.original_page(&of, page, &highlights).await?;
    /// Hands the file to the system.
    open_original(of: TextOf) -> () = open_outside(engine.openable_original(&of)?)?;
    list_files(session: SessionId) -> Vec<WorkspaceFile> = engine.sessions.files(&session)?;
    /// Hands a file to the system, if it is one that `can_open`.
    open_file(session: SessionId, path: String) -> () = open_outside(engine.sessions.openable(&session, &path)?)?;
    /// Copies a file out of the session's workspace. Gives the path written, or null if the user cancelled.
    save_file(session: SessionId, path: String) -> Option<PathBuf> =
        files::save_file(&window, &engine, &session, &path).await?;
    open_workspace(session: SessionId) -> () = open_outside(engine.sessions.workspace(&session)?)?;
    /// Gives a `data:` address. It may hold an SVG, whose scripts are harmless only in an `<img>`.
    read_picture(session: SessionId, id: String) -> String = engine.sessions.picture(&session, &id)?;
    open_link(url: String) -> () = files::open_link(url)?;
    open_data_folder() -> () = open_outside(engine.data_folder())?;
    /// `content` is a picture in base64. Gives a path that can be attached.
    keep_pasted(content: String) -> PathBuf = engine.sessions.keep_pasted(engine.config.language(), &files::decoded(&content)?)?;
    pick_files() -> Vec<PathBuf> = dialogs::pick_files(&window).await;
    pick_folder() -> Option<PathBuf> = dialogs::pick_folder(&window).await;
    pick_model_file() -> Option<PathBuf> = dialogs::choose_file(&window, &["gguf"]).await;

    // Export and import

    /// Gives the path written, or null if the user cancelled or a PDF went to print.
    export_session(session: SessionId, format: ExportFormat, choices: ExportChoices) -> Option<PathBuf> =
        export::export_session(&window, &engine, &session, format, choices).await?;
    preview_export(session: SessionId, choices: ExportChoices) -> ExportPreview = engine.preview(&session, choices).await?;
    pick_style_file() -> Option<PathBuf> = dialogs::choose_file(&window, &["csl"]).await;
    /// Gives the path written, or null if the user cancelled.
    export_all() -> Option<PathBuf> = export::export_all(&window, &engine).await?;
    /// Gives no session if the user cancelled.
    import_sessions() -> ImportSummary = export::import_sessions(&window, &engine).await?;
    /// Lists the daily copies of the history, newest first.
    list_copies() -> Vec<HistoryCopy> = engine.sessions.copies()?;
    /// Brings back the sessions that this day's copy has and the history lacks.
    restore_copy(day: String) -> Vec<SessionId> = engine.sessions.restore_from_copy(Some(day)).await?;

    // Tables

    list_tables(session: SessionId) -> Vec<Table> = engine.sessions.tables(&session).await?;
    /// Gives at most 1,000 rows at a time.
    read_rows(session: SessionId, name: String, range: RowRange) -> Rows =
        engine.sessions.rows(&session, name, range).await?;
    /// Gives the path written, or null if the user cancelled.
    save_table(session: SessionId, name: String, format: TableFormat) -> Option<PathBuf> =
        files::save_table(&window, &engine, &session, name, format).await?;
    /// A null column means the table itself.
    set_meaning(session: SessionId, name: String, column: Option<String>, text: String) -> Table =
        engine.sessions.set_meaning(&session, name, column, text).await?;
    /// Gives all the session's tables. A null in `reading` keeps the earlier choice.
    reread_table(session: SessionId, name: String, reading: Reading) -> Vec<Table> =
        engine.sessions.reread_table(&session, name, reading).await?;
    /// `name` ends in .png or .svg, and `content` is base64. Gives the path written, or null if the user cancelled.
    save_chart(name: String, content: String) -> Option<PathBuf> = files::save_chart(&window, &name, &content).await?;

    // The library

    read_library() -> LibraryView = engine.library.view().await?;
    /// Returns at once, with what came of any files of references. The indexing goes on in the background.
    add_to_library(paths: Vec<PathBuf>, project: Option<ProjectId>) -> Option<RecordsImported> = {
        let (library, mut records) = (engine.library.within(project), None::<RecordsImported>);
        for path in paths {
            if let Added::Records(imported) = library.add(&path).await? {
                *records.get_or_insert_default() += imported;
            }
        }
        records
    };
    remove_from_library(path: PathBuf, project: Option<ProjectId>) -> LibraryView = {
        engine.library.within(project).remove(&path).await?;
        engine.library.view().await?
    };
    /// Looks for changes, and tries the unread files again.
    refresh_library() -> LibraryView = {
        engine.library.refresh(true);
        engine.library.view().await?
    };
    list_library(listing: Listing, project: Option<ProjectId>) -> Listed =
        engine.library.within(project).list(listing).await?;
    /// Gives at most 30 hits.
    search_library(query: String, project: Option<ProjectId>) -> Vec<LibraryHit> =
        engine.library.within(project).search(&query).await?;
    open_document(document: DocumentId, highlights: Vec<Span>) -> DocumentView =
        engine.open_document(document, &highlights).await?;
    save_ocr(on: bool) -> SettingsView = settings_after(&engine, engine.library.save_ocr(on)).await?;

    correct_record(document: DocumentId, work: Work) -> () = engine.library.correct(document, work).await?;
    /// Asks OpenAlex, and saves nothing.
    look_up_doi(doi: String) -> Work = engine.search.work_with_doi(&doi).await?;
    /// Reads a list of authors, one on each line.
    read_names(lines: String) -> Vec<Name> = lines.lines().filter(|line| !line.trim().is_empty()).map(Name::read).collect();
    /// Gives the reason if the paper was saved without its open PDF.
    save_source(session: SessionId, source: SourceId, project: Option<ProjectId>) -> Option<Problem> =
        engine.save_source(&session, source, project).await?;

    // Projects

    /// A project with an empty id is created.
    save_project(project: Project) -> Project = engine.library.save_project(project).await?;
    delete_project(project: ProjectId, with_sessions: bool) -> () = engine.delete_project(&project, with_sessions).await?;
    list_project_sessions(project: ProjectId) -> Vec<SessionSummary> = engine.sessions.in_project(&project)?;
    move_session(session: SessionId, project: Option<ProjectId>) -> () =
        engine.move_session(&session, project.as_deref()).await?;
    tick_document(project: ProjectId, document: DocumentId, ticked: bool) -> () =
        engine.library.tick(project, document, ticked).await?;
    /// Gives the path written, or null if the user cancelled.
    export_project(project: ProjectId) -> Option<PathBuf> = export::export_project(&window, &engine, &project).await?;

    // The grid

    read_grid(session: SessionId) -> Grid = engine.sessions.grid(&session).await?;
    estimate_grid(request: Ask) -> GridEstimate = engine.turns.estimate_grid(request).await?;
    /// A null value says that the document does not state it.
    review_cell(session: SessionId, source: SourceId, column: String, value: Option<String>) -> () =
        engine.sessions.review_cell(&session, source, column, value).await?;
    /// Gives the path written, or null if the user cancelled.
    save_grid(session: SessionId, format: TableFormat) -> Option<PathBuf> =
        files::save_grid(&window, &engine, &session, format).await?;

    // MCP servers

    list_mcp_servers() -> Vec<McpServer> = engine.mcp.list()?;
    /// Connects to the server, which can take many seconds.
    read_mcp_state(name: String, restart: bool) -> McpState = engine.mcp.state(&name, restart).await?;
    save_mcp_server(form: McpForm) -> Vec<McpServer> = engine.mcp.save(form).await?;
    import_mcp_servers(json: String) -> Vec<McpServer> = engine.mcp.import(&json).await?;
    remove_mcp_server(name: String) -> Vec<McpServer> = engine.mcp.remove(&name).await?;
    switch_mcp_server(name: String, on: bool) -> Vec<McpServer> = engine.mcp.switch(&name, on)?;
    set_mcp_permission(name: String, tool: String, permission: Permission) -> McpState =
        engine.mcp.set_permission(&name, &tool, permission).await?;

    // General settings

    read_settings() -> SettingsView = engine.settings_view().await;
    /// The window then takes on the new zoom, language and theme.
    save_interface(form: InterfaceSettings) -> SettingsView =
        settings_after(&engine, settings::save_interface(&window, &engine, form)).await?;
    /// The text may have at most 4,000 characters.
    save_instructions(text: String) -> SettingsView = settings_after(&engine, engine.config.save_instructions(&text)).await?;
    /// Steps go from 1 to 100, and searches from 0 to 100.
    save_limits(form: Limits) -> SettingsView = settings_after(&engine, engine.config.save_limits(form)).await?;
    save_spending(form: SpendingSettings) -> SettingsView =
        settings_after(&engine, engine.config.save_spending(form)).await?;
    save_check(form: CheckSettings) -> SettingsView = settings_after(&engine, engine.config.save_check(form)).await?;
    save_web(form: WebForm) -> SettingsView = settings_after(&engine, engine.config.save_web(&form)).await?;
    save_key(name: String, key: String) -> SettingsView =
        settings_after(&engine, engine.config.set_key(&name, &key).await).await?;
    delete_key(name: String) -> SettingsView = settings_after(&engine, engine.config.delete_key(&name).await).await?;
    /// Adds up the data folder, which can take a second.
    read_storage() -> Storage = engine.storage().await?;
    /// Tries every part for real, which can take many seconds. `finding` events come meanwhile.
    doctor() -> Vec<Finding> = engine.doctor(engine.config.language(), |found| found.clone().send(&window)).await;

    // Models

    /// This also makes the entry the chosen one.
    save_model(form: ModelForm) -> SettingsView = settings_after(&engine, engine.models.save(&form).await).await?;
    choose_model(entry: String) -> SettingsView = settings_after(&engine, engine.models.choose(&entry)).await?;
    remove_model(entry: String) -> SettingsView = settings_after(&engine, engine.models.remove(&entry).await).await?;
    /// Looks for an Ollama or LM Studio that is running on this computer.
    find_servers() -> Vec<FoundServer> = engine.models.find_servers().await;
    list_models(form: ModelForm) -> Vec<String> = engine.models.list(&form).await?;
    test_model(form: ModelForm) -> () = engine.models.test(&form).await?;
    read_local_models() -> LocalModels = engine.models.local_models();

    // Search

    save_search(form: SearchForm) -> SettingsView = settings_after(&engine, engine.search.save_searxng(&form).await).await?;
    /// Takes the providers that are on, in their order.
    save_providers(providers: Vec<String>) -> SettingsView =
        settings_after(&engine, engine.search.save_providers(&providers)).await?;
    save_sites(block_sites: Vec<String>, only_sites: Vec<String>) -> SettingsView =
        settings_after(&engine, engine.config.save_sites(&block_sites, &only_sites)).await?;
    /// Gives the number of results.
    test_search(form: SearchForm) -> usize = engine.search.test_searxng(&form).await?;
    /// Gives the number of results. A null key means the saved one.
    test_provider(provider: String, key: Option<String>) -> usize =
        engine.search.test_provider(&provider, key.as_deref()).await?;
    /// Asks the container engine, which can take seconds.
    read_searxng() -> SearxngView = engine.search.searxng_view().await;

    // Calculating

    /// Tries the sandbox, which takes a second or two.
    read_python() -> PythonView = engine.python.view().await?;
    save_python(form: PythonSettings) -> SettingsView = settings_after(&engine, engine.python.save(&form)).await?;
    /// A null key means the saved one.
    test_wolfram(key: Option<String>) -> () = engine.test_wolfram(key.as_deref()).await?;
    save_database(form: DatabaseForm) -> SettingsView = settings_after(&engine, engine.databases.save(&form).await).await?;
    remove_database(entry: String) -> SettingsView = settings_after(&engine, engine.databases.remove(&entry).await).await?;
    test_database(form: DatabaseForm) -> () = engine.databases.test(&form).await?;

    // Optional parts

    /// Installs the part, or goes on from where an earlier try ended. `setup` events tell the progress.
    setup_part(part: String, options: SetupOptions) -> SettingsView =
        settings_after(&engine, settings::setup_part(&window, &engine, &part, &options).await).await?;
    /// This also removes a partial download.
    remove_part(part: String, options: SetupOptions) -> SettingsView =
        settings_after(&engine, engine.parts.remove(&part, &options).await).await?;
    /// The part's setup then rejects with `stopped`.
    cancel_setup(part: String) -> () = engine.parts.cancel(&part);
}
