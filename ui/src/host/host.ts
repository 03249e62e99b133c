import type { ActivityView } from "../bindings/ActivityView";
import type { Ask } from "../bindings/Ask";
import type { CheckSettings } from "../bindings/CheckSettings";
import type { DatabaseForm } from "../bindings/DatabaseForm";
import type { DoctorFinding } from "../bindings/DoctorFinding";
import type { DocumentView } from "../bindings/DocumentView";
import type { Event } from "../bindings/Event";
import type { ExportFormat } from "../bindings/ExportFormat";
import type { FoundServer } from "../bindings/FoundServer";
import type { FoundSession } from "../bindings/FoundSession";
import type { InterfaceSettings } from "../bindings/InterfaceSettings";
import type { LibraryHit } from "../bindings/LibraryHit";
import type { LibraryView } from "../bindings/LibraryView";
import type { Limits } from "../bindings/Limits";
import type { Listed } from "../bindings/Listed";
import type { Listing } from "../bindings/Listing";
import type { LocalModels } from "../bindings/LocalModels";
import type { McpForm } from "../bindings/McpForm";
import type { McpServer } from "../bindings/McpServer";
import type { McpState } from "../bindings/McpState";
import type { MenuCommand } from "../bindings/MenuCommand";
import type { ModelChoice } from "../bindings/ModelChoice";
import type { ModelForm } from "../bindings/ModelForm";
import type { PageImage } from "../bindings/PageImage";
import type { Part } from "../bindings/Part";
import type { Permission } from "../bindings/Permission";
import type { Problem } from "../bindings/Problem";
import type { Provider } from "../bindings/Provider";
import type { PythonSettings } from "../bindings/PythonSettings";
import type { PythonView } from "../bindings/PythonView";
import type { Reading } from "../bindings/Reading";
import type { Region } from "../bindings/Region";
import type { RowRange } from "../bindings/RowRange";
import type { SearchForm } from "../bindings/SearchForm";
import type { SearxngView } from "../bindings/SearxngView";
import type { Session } from "../bindings/Session";
import type { SessionSummary } from "../bindings/SessionSummary";
import type { SettingsView } from "../bindings/SettingsView";
import type { SetupEvent } from "../bindings/SetupEvent";
import type { SnapshotView } from "../bindings/SnapshotView";
import type { Span } from "../bindings/Span";
import type { Steer } from "../bindings/Steer";
import type { Storage } from "../bindings/Storage";
import type { Table } from "../bindings/Table";
import type { TableFormat } from "../bindings/TableFormat";
import type { TextOf } from "../bindings/TextOf";
import type { UnsentQuestion } from "../bindings/UnsentQuestion";
import type { WebForm } from "../bindings/WebForm";
import type { WorkspaceFile } from "../bindings/WorkspaceFile";

/** Everything that the window asks of the program around it. A failure rejects with a `Problem`. */
export interface Host {
  /** The first `limit`: the pinned ones, then the newest first. */
  listSessions(limit: number): Promise<SessionSummary[]>;
  /** At most 30 sessions that hold words beginning with each of the query's. */
  searchHistory(query: string): Promise<FoundSession[]>;
  openSession(session: string): Promise<Session>;
  /** Makes the branch that holds the turn the session's own, if it is not already. A running session cannot change. */
  showTurn(session: string, turn: number): Promise<Session>;
  renameSession(session: string, title: string): Promise<void>;
  pinSession(session: string, pinned: boolean): Promise<void>;
  /** Stops and hides it. Unless it is restored, it is deleted when the app ends. */
  discardSession(session: string): Promise<void>;
  restoreSession(session: string): Promise<void>;
  deleteSession(session: string): Promise<void>;
  readUnsent(): Promise<UnsentQuestion[]>;
  /** One with no text and no attachments is removed. */
  saveUnsent(unsent: UnsentQuestion): Promise<void>;
  /** Null days means all time. */
  readActivity(days: number | null): Promise<ActivityView>;
  /** Gives the session once the question is recorded, possibly after its first events. Rejecting records nothing. */
  ask(request: Ask): Promise<string>;
  /** Also ends a reading of the session's sentences. */
  stop(session: string): Promise<void>;
  /** Has a finished turn's unread sentences read. It returns at once, and `verdicts` events follow. */
  readTurn(session: string, turn: number): Promise<void>;
  /** The answer's Markdown, with each mark's words after its sentence. */
  answerWithMarks(session: string, turn: number): Promise<string>;
  steer(session: string, steer: Steer): Promise<void>;
  approve(session: string, call: number, allow: boolean): Promise<void>;
  /** Allows the call, and its tool from now on. */
  approveAlways(session: string, call: number): Promise<void>;
  openSnapshot(session: string, snapshot: number, highlights: Span[]): Promise<SnapshotView>;
  /** A null turn means all. Gives the path written, or null if the user cancelled or "pdf" opened the print dialog. */
  exportSession(session: string, format: ExportFormat, turn: number | null): Promise<string | null>;
  /** Gives the path written, or null if the user cancelled. */
  exportAll(): Promise<string | null>;
  /** Gives the sessions that were imported: none if the user cancelled. */
  importSessions(): Promise<string[]>;
  /** Copies a file out of the session's workspace. Gives the path written, or null if the user cancelled. */
  saveFile(session: string, path: string): Promise<string | null>;
  openWorkspace(session: string): Promise<void>;
  listFiles(session: string): Promise<WorkspaceFile[]>;
  /** Hands a file to the system, if it is one that `can_open`. */
  openFile(session: string, path: string): Promise<void>;
  /** Gives a `data:` address. It may hold an SVG, whose scripts stay inert only in an `<img>`. */
  readPicture(session: string, id: string): Promise<string>;

  listTables(session: string): Promise<Table[]>;
  /** At most 1,000 at a time. */
  readRows(session: string, name: string, range: RowRange): Promise<Cell[][]>;
  /** Gives the path written, or null if the user cancelled. */
  saveTable(session: string, name: string, format: TableFormat): Promise<string | null>;
  /** A null column means the table itself. */
  setMeaning(session: string, name: string, column: string | null, text: string): Promise<Table>;
  /** Gives all the session's tables. A null in `reading` keeps the earlier choice. */
  rereadTable(session: string, name: string, reading: Reading): Promise<Table[]>;
  /** `name` ends in .png or .svg, and `content` is base64. Gives the path written, or null if the user cancelled. */
  saveChart(name: string, content: string): Promise<string | null>;

  readLibrary(): Promise<LibraryView>;
  /** Returns at once. Indexing goes on in the background. */
  addToLibrary(paths: string[]): Promise<LibraryView>;
  removeFromLibrary(path: string): Promise<LibraryView>;
  /** Looks for changes, and tries the unread files again. */
  refreshLibrary(): Promise<LibraryView>;
  listLibrary(listing: Listing): Promise<Listed>;
  /** At most 30. */
  searchLibrary(query: string): Promise<LibraryHit[]>;
  openDocument(document: number, highlights: Span[]): Promise<DocumentView>;
  /** Draws a page of a PDF, which takes about a second. The first page is 1. */
  readPage(of: TextOf, page: number, highlights: Span[]): Promise<PageImage>;
  /** Hands the file to the system. */
  openOriginal(of: TextOf): Promise<void>;

  listMcpServers(): Promise<McpServer[]>;
  /** Connects, which can take many seconds. */
  readMcpState(name: string, restart: boolean): Promise<McpState>;
  saveMcpServer(form: McpForm): Promise<McpServer[]>;
  importMcpServers(json: string): Promise<McpServer[]>;
  removeMcpServer(name: string): Promise<McpServer[]>;
  switchMcpServer(name: string, on: boolean): Promise<McpServer[]>;
  setMcpPermission(name: string, tool: string, permission: Permission): Promise<McpState>;

  pickModelFile(): Promise<string | null>;
  pickFiles(): Promise<string[]>;
  pickFolder(): Promise<string | null>;
  openLink(url: string): Promise<void>;
  openDataFolder(): Promise<void>;

  readSettings(): Promise<SettingsView>;
  /** The host then zooms, and gives its menus the language and its frame the theme. */
  saveInterface(form: InterfaceSettings): Promise<SettingsView>;
  /** At most 4,000 characters. */
  saveInstructions(text: string): Promise<SettingsView>;
  /** Steps from 1 to 100, and searches from 0 to 100. */
  saveLimits(form: Limits): Promise<SettingsView>;
  /** Adds up the data folder, which can take a second. */
  readStorage(): Promise<Storage>;
  /** Tries every part for real, which can take many seconds. */
  doctor(): Promise<DoctorFinding[]>;
  /** Also makes the entry the chosen one. */
  saveModel(form: ModelForm): Promise<SettingsView>;
  chooseModel(entry: string): Promise<SettingsView>;
  removeModel(entry: string): Promise<SettingsView>;
  saveSearch(form: SearchForm): Promise<SettingsView>;
  /** Those that are on, in order. */
  saveProviders(providers: Provider[]): Promise<SettingsView>;
  saveSites(blockSites: string[], onlySites: string[]): Promise<SettingsView>;
  saveWeb(form: WebForm): Promise<SettingsView>;
  saveKey(name: string, key: string): Promise<SettingsView>;
  deleteKey(name: string): Promise<SettingsView>;
  /** The Ollama or LM Studio that is running on this computer. */
  findServers(): Promise<FoundServer[]>;
  listModels(form: ModelForm): Promise<string[]>;
  testModel(form: ModelForm): Promise<void>;
  /** Gives the number of results. */
  testSearch(form: SearchForm): Promise<number>;
  /** Gives the number of results. A null key means the saved one. */
  testProvider(provider: Provider, key: string | null): Promise<number>;
  saveCheck(form: CheckSettings): Promise<SettingsView>;
  saveOcr(on: boolean): Promise<SettingsView>;
  savePython(form: PythonSettings): Promise<SettingsView>;
  /** A null key means the saved one. */
  testWolfram(key: string | null): Promise<void>;
  saveDatabase(form: DatabaseForm): Promise<SettingsView>;
  removeDatabase(entry: string): Promise<SettingsView>;
  testDatabase(form: DatabaseForm): Promise<void>;

  /** Downloads the local checker, or resumes. */
  setupChecker(): Promise<SettingsView>;
  removeChecker(): Promise<SettingsView>;
  /** Asks the container engine, which can take seconds. */
  readSearxng(): Promise<SearxngView>;
  setupSearxng(region: Region): Promise<SettingsView>;
  removeSearxng(): Promise<SettingsView>;
  readLocalModels(): Promise<LocalModels>;
  /** Installs llama.cpp and the model, or resumes, and makes it the chosen entry. */
  setupModel(choice: ModelChoice): Promise<SettingsView>;
  /** Also removes a partial download. */
  removeLocalModel(id: string): Promise<SettingsView>;
  /** Tries the sandbox, which takes a second or two. */
  readPython(): Promise<PythonView>;
  setupPython(): Promise<SettingsView>;
  removePython(): Promise<SettingsView>;
  /** Downloads the model that searches by meaning, or resumes. */
  setupEmbedder(): Promise<LibraryView>;
  removeEmbedder(): Promise<LibraryView>;
  /** The part's setup then rejects with `stopped`. */
  cancelSetup(part: Part): Promise<void>;

  onEvent(listener: (event: Event) => void): Unsubscribe;
  onSetup(listener: (event: SetupEvent) => void): Unsubscribe;
  onLibrary(listener: (view: LibraryView) => void): Unsubscribe;
  onMenu(listener: (command: MenuCommand) => void): Unsubscribe;
  onFileDrag(listener: (drag: FileDrag) => void): Unsubscribe;
}

/** Null is a gap. */
export type Cell = string | number | null;
export type Unsubscribe = () => void;
export type FileDrag = { type: "enter" } | { type: "leave" } | { type: "drop"; paths: string[] };

export function toProblem(thrown: unknown): Problem {
  if (thrown instanceof Error) return { code: "internal", params: { detail: thrown.message } };
  if (typeof thrown === "object" && thrown !== null && "code" in thrown && typeof thrown.code === "string") {
    return thrown as Problem;
  }
  const detail = typeof thrown === "object" ? JSON.stringify(thrown) : String(thrown);
  return { code: "internal", params: { detail } };
}
