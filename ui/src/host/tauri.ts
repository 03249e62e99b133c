// The only module that imports Tauri.
import { type InvokeArgs, invoke } from "@tauri-apps/api/core";
import { listen, type UnlistenFn } from "@tauri-apps/api/event";
import type { Event } from "../bindings/Event";
import type { InterfaceSettings } from "../bindings/InterfaceSettings";
import type { LibraryView } from "../bindings/LibraryView";
import type { MenuCommand } from "../bindings/MenuCommand";
import type { SetupEvent } from "../bindings/SetupEvent";
import { type Host, toProblem, type Unsubscribe } from "./host";

declare global {
  interface Window {
    footnoteLanguage?: string;
    footnoteInterface?: InterfaceSettings;
  }
}

// The shell sets these before any script runs, so that the first frame has the right words and colours.
export const systemLanguage = window.footnoteLanguage ?? navigator.language;
export const interfaceAtStart = window.footnoteInterface;

export const tauriHost: Host = {
  listSessions: (limit) => command("list_sessions", { limit }),
  searchHistory: (query) => command("search_history", { query }),
  openSession: (session) => command("open_session", { session }),
  showTurn: (session, turn) => command("show_turn", { session, turn }),
  renameSession: (session, title) => command("rename_session", { session, title }),
  pinSession: (session, pinned) => command("pin_session", { session, pinned }),
  discardSession: (session) => command("discard_session", { session }),
  restoreSession: (session) => command("restore_session", { session }),
  deleteSession: (session) => command("delete_session", { session }),
  readUnsent: () => command("read_unsent"),
  saveUnsent: (unsent) => command("save_unsent", { unsent }),
  readActivity: (days) => command("read_activity", { days }),
  ask: (request) => command("ask", { request }),
  stop: (session) => command("stop", { session }),
  readTurn: (session, turn) => command("read_turn", { session, turn }),
  answerWithMarks: (session, turn) => command("answer_with_marks", { session, turn }),
  steer: (session, steer) => command("steer", { session, steer }),
  approve: (session, call, allow) => command("approve", { session, call, allow }),
  approveAlways: (session, call) => command("approve_always", { session, call }),
  openSnapshot: (session, snapshot, highlights) => command("open_snapshot", { session, snapshot, highlights }),
  exportSession: (session, format, turn) => command("export_session", { session, format, turn }),
  exportAll: () => command("export_all"),
  importSessions: () => command("import_sessions"),
  saveFile: (session, path) => command("save_file", { session, path }),
  openWorkspace: (session) => command("open_workspace", { session }),
  listFiles: (session) => command("list_files", { session }),
  openFile: (session, path) => command("open_file", { session, path }),
  readPicture: (session, id) => command("read_picture", { session, id }),

  listTables: (session) => command("list_tables", { session }),
  readRows: (session, name, range) => command("read_rows", { session, name, range }),
  saveTable: (session, name, format) => command("save_table", { session, name, format }),
  setMeaning: (session, name, column, text) => command("set_meaning", { session, name, column, text }),
  rereadTable: (session, name, reading) => command("reread_table", { session, name, reading }),
  saveChart: (name, content) => command("save_chart", { name, content }),

  readLibrary: () => command("read_library"),
  addToLibrary: (paths) => command("add_to_library", { paths }),
  removeFromLibrary: (path) => command("remove_from_library", { path }),
  refreshLibrary: () => command("refresh_library"),
  listLibrary: (listing) => command("list_library", { listing }),
  searchLibrary: (query) => command("search_library", { query }),
  openDocument: (document, highlights) => command("open_document", { document, highlights }),
  readPage: (of, page, highlights) => command("read_page", { of, page, highlights }),
  openOriginal: (of) => command("open_original", { of }),

  listMcpServers: () => command("list_mcp_servers"),
  readMcpState: (name, restart) => command("read_mcp_state", { name, restart }),
  saveMcpServer: (form) => command("save_mcp_server", { form }),
  importMcpServers: (json) => command("import_mcp_servers", { json }),
  removeMcpServer: (name) => command("remove_mcp_server", { name }),
  switchMcpServer: (name, on) => command("switch_mcp_server", { name, on }),
  setMcpPermission: (name, tool, permission) => command("set_mcp_permission", { name, tool, permission }),

  pickModelFile: () => command("pick_model_file"),
  pickFiles: () => command("pick_files"),
  pickFolder: () => command("pick_folder"),
  openLink: (url) => command("open_link", { url }),
  openDataFolder: () => command("open_data_folder"),

  readSettings: () => command("read_settings"),
  saveInterface: (form) => command("save_interface", { form }),
  saveInstructions: (text) => command("save_instructions", { text }),
  saveLimits: (form) => command("save_limits", { form }),
  readStorage: () => command("read_storage"),
  doctor: () => command("doctor"),
  saveModel: (form) => command("save_model", { form }),
  chooseModel: (entry) => command("choose_model", { entry }),
  removeModel: (entry) => command("remove_model", { entry }),
  saveSearch: (form) => command("save_search", { form }),
  saveProviders: (providers) => command("save_providers", { providers }),
  saveSites: (blockSites, onlySites) => command("save_sites", { blockSites, onlySites }),
  saveWeb: (form) => command("save_web", { form }),
  saveKey: (name, key) => command("save_key", { name, key }),
  deleteKey: (name) => command("delete_key", { name }),
  findServers: () => command("find_servers"),
  listModels: (form) => command("list_models", { form }),
  testModel: (form) => command("test_model", { form }),
  testSearch: (form) => command("test_search", { form }),
  testProvider: (provider, key) => command("test_provider", { provider, key }),
  saveCheck: (form) => command("save_check", { form }),
  saveOcr: (on) => command("save_ocr", { on }),
  savePython: (form) => command("save_python", { form }),
  testWolfram: (key) => command("test_wolfram", { key }),
  saveDatabase: (form) => command("save_database", { form }),
  removeDatabase: (entry) => command("remove_database", { entry }),
  testDatabase: (form) => command("test_database", { form }),

  setupChecker: () => command("setup_checker"),
  removeChecker: () => command("remove_checker"),
  readSearxng: () => command("read_searxng"),
  setupSearxng: (region) => command("setup_searxng", { region }),
  removeSearxng: () => command("remove_searxng"),
  readLocalModels: () => command("read_local_models"),
  setupModel: (choice) => command("setup_model", { choice }),
  removeLocalModel: (id) => command("remove_local_model", { id }),
  readPython: () => command("read_python"),
  setupPython: () => command("setup_python"),
  removePython: () => command("remove_python"),
  setupEmbedder: () => command("setup_embedder"),
  removeEmbedder: () => command("remove_embedder"),
  cancelSetup: (part) => command("cancel_setup", { part }),

  onEvent: (listener) => unsubscriber(listen<Event>("footnote://event", ({ payload }) => listener(payload))),
  onSetup: (listener) => unsubscriber(listen<SetupEvent>("footnote://setup", ({ payload }) => listener(payload))),
  onLibrary: (listener) => unsubscriber(listen<LibraryView>("footnote://library", ({ payload }) => listener(payload))),
  onMenu: (listener) => unsubscriber(listen<MenuCommand>("footnote://menu", ({ payload }) => listener(payload))),
  onFileDrag: (listener) =>
    unsubscriber(
      // This module brings Tauri's whole window API along, which the first frame can do without.
      import("@tauri-apps/api/webview").then(({ getCurrentWebview }) =>
        getCurrentWebview().onDragDropEvent(({ payload }) => {
          // Dragging selected text also enters the web view, with no paths.
          if (payload.type === "over" || (payload.type === "enter" && payload.paths.length === 0)) return;
          listener(payload);
        }),
      ),
    ),
};

async function command<T>(name: string, args?: InvokeArgs): Promise<T> {
  try {
    return await invoke<T>(name, args);
  } catch (thrown) {
    throw toProblem(thrown);
  }
}

function unsubscriber(listening: Promise<UnlistenFn>): Unsubscribe {
  return () => void listening.then((unlisten) => unlisten());
}
