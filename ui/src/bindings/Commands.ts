// This file was generated from src-tauri/src/commands/table.rs and src-tauri/src/events.rs. Do not edit it.
import type { ActivityView } from "./ActivityView";
import type { Ask } from "./Ask";
import type { CheckSettings } from "./CheckSettings";
import type { Compared } from "./Compared";
import type { DatabaseForm } from "./DatabaseForm";
import type { DoctorFinding } from "./DoctorFinding";
import type { DocumentView } from "./DocumentView";
import type { Event } from "./Event";
import type { ExportChoices } from "./ExportChoices";
import type { ExportFormat } from "./ExportFormat";
import type { ExportPreview } from "./ExportPreview";
import type { FoundServer } from "./FoundServer";
import type { FoundSession } from "./FoundSession";
import type { Grid } from "./Grid";
import type { GridEstimate } from "./GridEstimate";
import type { HistoryCopy } from "./HistoryCopy";
import type { ImportSummary } from "./ImportSummary";
import type { InterfaceSettings } from "./InterfaceSettings";
import type { LibraryHit } from "./LibraryHit";
import type { LibraryView } from "./LibraryView";
import type { Limits } from "./Limits";
import type { Listed } from "./Listed";
import type { Listing } from "./Listing";
import type { LocalModels } from "./LocalModels";
import type { McpForm } from "./McpForm";
import type { McpServer } from "./McpServer";
import type { McpState } from "./McpState";
import type { MenuCommand } from "./MenuCommand";
import type { ModelForm } from "./ModelForm";
import type { Name } from "./Name";
import type { PageImage } from "./PageImage";
import type { Part } from "./Part";
import type { Permission } from "./Permission";
import type { Problem } from "./Problem";
import type { Project } from "./Project";
import type { PythonSettings } from "./PythonSettings";
import type { PythonView } from "./PythonView";
import type { Reading } from "./Reading";
import type { RecordsImported } from "./RecordsImported";
import type { RowRange } from "./RowRange";
import type { Rows } from "./Rows";
import type { SearchForm } from "./SearchForm";
import type { SearxngView } from "./SearxngView";
import type { Session } from "./Session";
import type { SessionSummary } from "./SessionSummary";
import type { SettingsView } from "./SettingsView";
import type { SetupEvent } from "./SetupEvent";
import type { SetupOptions } from "./SetupOptions";
import type { SnapshotView } from "./SnapshotView";
import type { Span } from "./Span";
import type { SpendingSettings } from "./SpendingSettings";
import type { Steer } from "./Steer";
import type { Storage } from "./Storage";
import type { Table } from "./Table";
import type { TableFormat } from "./TableFormat";
import type { TextOf } from "./TextOf";
import type { UnsentQuestion } from "./UnsentQuestion";
import type { WebForm } from "./WebForm";
import type { Work } from "./Work";
import type { WorkspaceFile } from "./WorkspaceFile";

/** A command that fails rejects with a `Problem`. */
export interface Commands {
  /** Lists the pinned sessions, and then the newest first. */
  listSessions(limit: number): Promise<Array<SessionSummary>>;
  /** Finds at most 30 sessions that hold words beginning with each word of the query. */
  searchHistory(query: string): Promise<Array<FoundSession>>;
  openSession(session: string): Promise<Session>;
  /** Shows the branch that holds the turn. A running session cannot change its branch. */
  showTurn(session: string, turn: number): Promise<Session>;
  renameSession(session: string, title: string): Promise<void>;
  pinSession(session: string, pinned: boolean): Promise<void>;
  /** Stops and hides the session. Unless it is restored, it is deleted when the app ends. */
  discardSession(session: string): Promise<void>;
  restoreSession(session: string): Promise<void>;
  deleteSession(session: string): Promise<void>;
  readUnsent(): Promise<Array<UnsentQuestion>>;
  /** A question with no text and no attachments is removed. */
  saveUnsent(unsent: UnsentQuestion): Promise<void>;
  /** Null days means all time. */
  readActivity(days: number | null): Promise<ActivityView>;
  /** Gives the session once the question is recorded, possibly after its first events. A failure records nothing. */
  ask(request: Ask): Promise<string>;
  /** Reads the unread sentences of a finished turn. It returns at once, and `verdicts` events follow. */
  readTurn(session: string, turn: number): Promise<void>;
  /** Gives the answer's Markdown, with each mark's words after its sentence. */
  answerWithMarks(session: string, turn: number): Promise<string>;
  /** Gives the answer as formatted text for the clipboard. It must never be put in the page. */
  answerAsHtml(session: string, choices: ExportChoices): Promise<string>;
  /** Gives a part of a version as Markdown. */
  readPart(session: string, turn: number, part: Part): Promise<string>;
  compareVersions(session: string, older: number, newer: number): Promise<Array<Compared>>;
  /** This also ends a reading of the session's sentences. */
  stop(session: string): Promise<void>;
  /** Gives false if the research has ended. */
  steer(session: string, steer: Steer): Promise<boolean>;
  approve(session: string, call: number, allow: boolean): Promise<void>;
  /** Allows the call, and with it its MCP tool from now on, or its site or all queries for the session. */
  approveAlways(session: string, call: number): Promise<void>;
  openSnapshot(session: string, snapshot: number, highlights: Array<Span>): Promise<SnapshotView>;
  /** Draws a page of a PDF, which takes about a second. The first page is 1. */
  readPage(of: TextOf, page: number, highlights: Array<Span>): Promise<PageImage>;
  /** Hands the file to the system. */
  openOriginal(of: TextOf): Promise<void>;
  listFiles(session: string): Promise<Array<WorkspaceFile>>;
  /** Hands a file to the system, if it is one that `can_open`. */
  openFile(session: string, path: string): Promise<void>;
  /** Copies a file out of the session's workspace. Gives the path written, or null if the user cancelled. */
  saveFile(session: string, path: string): Promise<string | null>;
  openWorkspace(session: string): Promise<void>;
  /** Gives a `data:` address. It may hold an SVG, whose scripts are harmless only in an `<img>`. */
  readPicture(session: string, id: string): Promise<string>;
  openLink(url: string): Promise<void>;
  openDataFolder(): Promise<void>;
  /** `content` is a picture in base64. Gives a path that can be attached. */
  keepPasted(content: string): Promise<string>;
  pickFiles(): Promise<Array<string>>;
  pickFolder(): Promise<string | null>;
  pickModelFile(): Promise<string | null>;
  /** Gives the path written, or null if the user cancelled or a PDF went to print. */
  exportSession(session: string, format: ExportFormat, choices: ExportChoices): Promise<string | null>;
  previewExport(session: string, choices: ExportChoices): Promise<ExportPreview>;
  pickStyleFile(): Promise<string | null>;
  /** Gives the path written, or null if the user cancelled. */
  exportAll(): Promise<string | null>;
  /** Gives no session if the user cancelled. */
  importSessions(): Promise<ImportSummary>;
  /** Lists the daily copies of the history, newest first. */
  listCopies(): Promise<Array<HistoryCopy>>;
  /** Brings back the sessions that this day's copy has and the history lacks. */
  restoreCopy(day: string): Promise<Array<string>>;
  listTables(session: string): Promise<Array<Table>>;
  /** Gives at most 1,000 rows at a time. */
  readRows(session: string, name: string, range: RowRange): Promise<Rows>;
  /** Gives the path written, or null if the user cancelled. */
  saveTable(session: string, name: string, format: TableFormat): Promise<string | null>;
  /** A null column means the table itself. */
  setMeaning(session: string, name: string, column: string | null, text: string): Promise<Table>;
  /** Gives all the session's tables. A null in `reading` keeps the earlier choice. */
  rereadTable(session: string, name: string, reading: Reading): Promise<Array<Table>>;
  /** `name` ends in .png or .svg, and `content` is base64. Gives the path written, or null if the user cancelled. */
  saveChart(name: string, content: string): Promise<string | null>;
  readLibrary(): Promise<LibraryView>;
  /** Returns at once, with what came of any files of references. The indexing goes on in the background. */
  addToLibrary(paths: Array<string>, project: string | null): Promise<RecordsImported | null>;
  removeFromLibrary(path: string, project: string | null): Promise<LibraryView>;
  /** Looks for changes, and tries the unread files again. */
  refreshLibrary(): Promise<LibraryView>;
  listLibrary(listing: Listing, project: string | null): Promise<Listed>;
  /** Gives at most 30 hits. */
  searchLibrary(query: string, project: string | null): Promise<Array<LibraryHit>>;
  openDocument(document: number, highlights: Array<Span>): Promise<DocumentView>;
  saveOcr(on: boolean): Promise<SettingsView>;
  correctRecord(document: number, work: Work): Promise<void>;
  /** Asks OpenAlex, and saves nothing. */
  lookUpDoi(doi: string): Promise<Work>;
  /** Reads a list of authors, one on each line. */
  readNames(lines: string): Promise<Array<Name>>;
  /** Gives the reason if the paper was saved without its open PDF. */
  saveSource(session: string, source: number, project: string | null): Promise<Problem | null>;
  /** A project with an empty id is created. */
  saveProject(project: Project): Promise<Project>;
  deleteProject(project: string, withSessions: boolean): Promise<void>;
  listProjectSessions(project: string): Promise<Array<SessionSummary>>;
  moveSession(session: string, project: string | null): Promise<void>;
  tickDocument(project: string, document: number, ticked: boolean): Promise<void>;
  /** Gives the path written, or null if the user cancelled. */
  exportProject(project: string): Promise<string | null>;
  readGrid(session: string): Promise<Grid>;
  estimateGrid(request: Ask): Promise<GridEstimate>;
  /** A null value says that the document does not state it. */
  reviewCell(session: string, source: number, column: string, value: string | null): Promise<void>;
  /** Gives the path written, or null if the user cancelled. */
  saveGrid(session: string, format: TableFormat): Promise<string | null>;
  listMcpServers(): Promise<Array<McpServer>>;
  /** Connects to the server, which can take many seconds. */
  readMcpState(name: string, restart: boolean): Promise<McpState>;
  saveMcpServer(form: McpForm): Promise<Array<McpServer>>;
  importMcpServers(json: string): Promise<Array<McpServer>>;
  removeMcpServer(name: string): Promise<Array<McpServer>>;
  switchMcpServer(name: string, on: boolean): Promise<Array<McpServer>>;
  setMcpPermission(name: string, tool: string, permission: Permission): Promise<McpState>;
  readSettings(): Promise<SettingsView>;
  /** The window then takes on the new zoom, language and theme. */
  saveInterface(form: InterfaceSettings): Promise<SettingsView>;
  /** The text may have at most 4,000 characters. */
  saveInstructions(text: string): Promise<SettingsView>;
  /** Steps go from 1 to 100, and searches from 0 to 100. */
  saveLimits(form: Limits): Promise<SettingsView>;
  saveSpending(form: SpendingSettings): Promise<SettingsView>;
  saveCheck(form: CheckSettings): Promise<SettingsView>;
  saveWeb(form: WebForm): Promise<SettingsView>;
  saveKey(name: string, key: string): Promise<SettingsView>;
  deleteKey(name: string): Promise<SettingsView>;
  /** Adds up the data folder, which can take a second. */
  readStorage(): Promise<Storage>;
  /** Tries every part for real, which can take many seconds. `finding` events come meanwhile. */
  doctor(): Promise<Array<DoctorFinding>>;
  /** This also makes the entry the chosen one. */
  saveModel(form: ModelForm): Promise<SettingsView>;
  chooseModel(entry: string): Promise<SettingsView>;
  removeModel(entry: string): Promise<SettingsView>;
  /** Looks for an Ollama or LM Studio that is running on this computer. */
  findServers(): Promise<Array<FoundServer>>;
  listModels(form: ModelForm): Promise<Array<string>>;
  testModel(form: ModelForm): Promise<void>;
  readLocalModels(): Promise<LocalModels>;
  saveSearch(form: SearchForm): Promise<SettingsView>;
  /** Takes the providers that are on, in their order. */
  saveProviders(providers: Array<string>): Promise<SettingsView>;
  saveSites(blockSites: Array<string>, onlySites: Array<string>): Promise<SettingsView>;
  /** Gives the number of results. */
  testSearch(form: SearchForm): Promise<number>;
  /** Gives the number of results. A null key means the saved one. */
  testProvider(provider: string, key: string | null): Promise<number>;
  /** Asks the container engine, which can take seconds. */
  readSearxng(): Promise<SearxngView>;
  /** Tries the sandbox, which takes a second or two. */
  readPython(): Promise<PythonView>;
  savePython(form: PythonSettings): Promise<SettingsView>;
  /** A null key means the saved one. */
  testWolfram(key: string | null): Promise<void>;
  saveDatabase(form: DatabaseForm): Promise<SettingsView>;
  removeDatabase(entry: string): Promise<SettingsView>;
  testDatabase(form: DatabaseForm): Promise<void>;
  /** Installs the part, or goes on from where an earlier try ended. `setup` events tell the progress. */
  setupPart(part: string, options: SetupOptions): Promise<SettingsView>;
  /** This also removes a partial download. */
  removePart(part: string, options: SetupOptions): Promise<SettingsView>;
  /** The part's setup then rejects with `stopped`. */
  cancelSetup(part: string): Promise<void>;
}

export function commands(invoke: <T>(name: string, args: Record<string, unknown>) => Promise<T>): Commands {
  return {
    listSessions: (limit) => invoke("list_sessions", { limit }),
    searchHistory: (query) => invoke("search_history", { query }),
    openSession: (session) => invoke("open_session", { session }),
    showTurn: (session, turn) => invoke("show_turn", { session, turn }),
    renameSession: (session, title) => invoke("rename_session", { session, title }),
    pinSession: (session, pinned) => invoke("pin_session", { session, pinned }),
    discardSession: (session) => invoke("discard_session", { session }),
    restoreSession: (session) => invoke("restore_session", { session }),
    deleteSession: (session) => invoke("delete_session", { session }),
    readUnsent: () => invoke("read_unsent", {  }),
    saveUnsent: (unsent) => invoke("save_unsent", { unsent }),
    readActivity: (days) => invoke("read_activity", { days }),
    ask: (request) => invoke("ask", { request }),
    readTurn: (session, turn) => invoke("read_turn", { session, turn }),
    answerWithMarks: (session, turn) => invoke("answer_with_marks", { session, turn }),
    answerAsHtml: (session, choices) => invoke("answer_as_html", { session, choices }),
    readPart: (session, turn, part) => invoke("read_part", { session, turn, part }),
    compareVersions: (session, older, newer) => invoke("compare_versions", { session, older, newer }),
    stop: (session) => invoke("stop", { session }),
    steer: (session, steer) => invoke("steer", { session, steer }),
    approve: (session, call, allow) => invoke("approve", { session, call, allow }),
    approveAlways: (session, call) => invoke("approve_always", { session, call }),
    openSnapshot: (session, snapshot, highlights) => invoke("open_snapshot", { session, snapshot, highlights }),
    readPage: (of, page, highlights) => invoke("read_page", { of, page, highlights }),
    openOriginal: (of) => invoke("open_original", { of }),
    listFiles: (session) => invoke("list_files", { session }),
    openFile: (session, path) => invoke("open_file", { session, path }),
    saveFile: (session, path) => invoke("save_file", { session, path }),
    openWorkspace: (session) => invoke("open_workspace", { session }),
    readPicture: (session, id) => invoke("read_picture", { session, id }),
    openLink: (url) => invoke("open_link", { url }),
    openDataFolder: () => invoke("open_data_folder", {  }),
    keepPasted: (content) => invoke("keep_pasted", { content }),
    pickFiles: () => invoke("pick_files", {  }),
    pickFolder: () => invoke("pick_folder", {  }),
    pickModelFile: () => invoke("pick_model_file", {  }),
    exportSession: (session, format, choices) => invoke("export_session", { session, format, choices }),
    previewExport: (session, choices) => invoke("preview_export", { session, choices }),
    pickStyleFile: () => invoke("pick_style_file", {  }),
    exportAll: () => invoke("export_all", {  }),
    importSessions: () => invoke("import_sessions", {  }),
    listCopies: () => invoke("list_copies", {  }),
    restoreCopy: (day) => invoke("restore_copy", { day }),
    listTables: (session) => invoke("list_tables", { session }),
    readRows: (session, name, range) => invoke("read_rows", { session, name, range }),
    saveTable: (session, name, format) => invoke("save_table", { session, name, format }),
    setMeaning: (session, name, column, text) => invoke("set_meaning", { session, name, column, text }),
    rereadTable: (session, name, reading) => invoke("reread_table", { session, name, reading }),
    saveChart: (name, content) => invoke("save_chart", { name, content }),
    readLibrary: () => invoke("read_library", {  }),
    addToLibrary: (paths, project) => invoke("add_to_library", { paths, project }),
    removeFromLibrary: (path, project) => invoke("remove_from_library", { path, project }),
    refreshLibrary: () => invoke("refresh_library", {  }),
    listLibrary: (listing, project) => invoke("list_library", { listing, project }),
    searchLibrary: (query, project) => invoke("search_library", { query, project }),
    openDocument: (document, highlights) => invoke("open_document", { document, highlights }),
    saveOcr: (on) => invoke("save_ocr", { on }),
    correctRecord: (document, work) => invoke("correct_record", { document, work }),
    lookUpDoi: (doi) => invoke("look_up_doi", { doi }),
    readNames: (lines) => invoke("read_names", { lines }),
    saveSource: (session, source, project) => invoke("save_source", { session, source, project }),
    saveProject: (project) => invoke("save_project", { project }),
    deleteProject: (project, withSessions) => invoke("delete_project", { project, withSessions }),
    listProjectSessions: (project) => invoke("list_project_sessions", { project }),
    moveSession: (session, project) => invoke("move_session", { session, project }),
    tickDocument: (project, document, ticked) => invoke("tick_document", { project, document, ticked }),
    exportProject: (project) => invoke("export_project", { project }),
    readGrid: (session) => invoke("read_grid", { session }),
    estimateGrid: (request) => invoke("estimate_grid", { request }),
    reviewCell: (session, source, column, value) => invoke("review_cell", { session, source, column, value }),
    saveGrid: (session, format) => invoke("save_grid", { session, format }),
    listMcpServers: () => invoke("list_mcp_servers", {  }),
    readMcpState: (name, restart) => invoke("read_mcp_state", { name, restart }),
    saveMcpServer: (form) => invoke("save_mcp_server", { form }),
    importMcpServers: (json) => invoke("import_mcp_servers", { json }),
    removeMcpServer: (name) => invoke("remove_mcp_server", { name }),
    switchMcpServer: (name, on) => invoke("switch_mcp_server", { name, on }),
    setMcpPermission: (name, tool, permission) => invoke("set_mcp_permission", { name, tool, permission }),
    readSettings: () => invoke("read_settings", {  }),
    saveInterface: (form) => invoke("save_interface", { form }),
    saveInstructions: (text) => invoke("save_instructions", { text }),
    saveLimits: (form) => invoke("save_limits", { form }),
    saveSpending: (form) => invoke("save_spending", { form }),
    saveCheck: (form) => invoke("save_check", { form }),
    saveWeb: (form) => invoke("save_web", { form }),
    saveKey: (name, key) => invoke("save_key", { name, key }),
    deleteKey: (name) => invoke("delete_key", { name }),
    readStorage: () => invoke("read_storage", {  }),
    doctor: () => invoke("doctor", {  }),
    saveModel: (form) => invoke("save_model", { form }),
    chooseModel: (entry) => invoke("choose_model", { entry }),
    removeModel: (entry) => invoke("remove_model", { entry }),
    findServers: () => invoke("find_servers", {  }),
    listModels: (form) => invoke("list_models", { form }),
    testModel: (form) => invoke("test_model", { form }),
    readLocalModels: () => invoke("read_local_models", {  }),
    saveSearch: (form) => invoke("save_search", { form }),
    saveProviders: (providers) => invoke("save_providers", { providers }),
    saveSites: (blockSites, onlySites) => invoke("save_sites", { blockSites, onlySites }),
    testSearch: (form) => invoke("test_search", { form }),
    testProvider: (provider, key) => invoke("test_provider", { provider, key }),
    readSearxng: () => invoke("read_searxng", {  }),
    readPython: () => invoke("read_python", {  }),
    savePython: (form) => invoke("save_python", { form }),
    testWolfram: (key) => invoke("test_wolfram", { key }),
    saveDatabase: (form) => invoke("save_database", { form }),
    removeDatabase: (entry) => invoke("remove_database", { entry }),
    testDatabase: (form) => invoke("test_database", { form }),
    setupPart: (part, options) => invoke("setup_part", { part, options }),
    removePart: (part, options) => invoke("remove_part", { part, options }),
    cancelSetup: (part) => invoke("cancel_setup", { part }),
  };
}

/** Each of these returns the function that stops listening. */
export interface Events {
  onEvent(listener: (payload: Event) => void): () => void;
  onSetup(listener: (payload: SetupEvent) => void): () => void;
  onLibrary(listener: (payload: LibraryView) => void): () => void;
  onMenu(listener: (payload: MenuCommand) => void): () => void;
  onFinding(listener: (payload: DoctorFinding) => void): () => void;
}

export function events(listen: <T>(name: string, listener: (payload: T) => void) => () => void): Events {
  return {
    onEvent: (listener) => listen("on_event", listener),
    onSetup: (listener) => listen("on_setup", listener),
    onLibrary: (listener) => listen("on_library", listener),
    onMenu: (listener) => listen("on_menu", listener),
    onFinding: (listener) => listen("on_finding", listener),
  };
}
