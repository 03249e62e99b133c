import { createStore, type StoreApi } from "zustand";
import type { Effort } from "../bindings/Effort";
import type { Excerpt } from "../bindings/Excerpt";
import type { Grid } from "../bindings/Grid";
import type { Job } from "../bindings/Job";
import type { Length } from "../bindings/Length";
import type { LibraryView } from "../bindings/LibraryView";
import type { LocalModels } from "../bindings/LocalModels";
import type { ModelChoice } from "../bindings/ModelChoice";
import type { Part } from "../bindings/Part";
import type { Problem } from "../bindings/Problem";
import type { Progress } from "../bindings/Progress";
import type { Project } from "../bindings/Project";
import type { PythonView } from "../bindings/PythonView";
import type { RecordsImported } from "../bindings/RecordsImported";
import type { Scope } from "../bindings/Scope";
import type { SearxngView } from "../bindings/SearxngView";
import type { SessionSummary } from "../bindings/SessionSummary";
import type { SettingsView } from "../bindings/SettingsView";
import type { Span } from "../bindings/Span";
import type { Stage } from "../bindings/Stage";
import type { Table } from "../bindings/Table";
import type { TurnStatus } from "../bindings/TurnStatus";
import type { WorkspaceFile } from "../bindings/WorkspaceFile";
import type { ShownCheck } from "../check/shownChecks";
import { recallCitationStyle, recallEffort, recallScope, recallSidebarHidden, recallToldHosts } from "./remembered";
import type { Thread } from "./thread";

export interface AppState {
  /** Null until first read. */
  summaries: SessionSummary[] | null;
  hasOlderSessions: boolean;
  /** How each session ended that did so while the user was elsewhere. */
  unseen: ReadonlyMap<string, TurnStatus>;
  /** The deletions that can still be undone, oldest first. */
  discarded: Discarded[];
  /** Null is a new session, which exists once its first question is recorded. */
  current: string | null;
  /** Why the current session could not be opened. */
  loadProblem: Problem | null;
  /** The current session and those that are running. The rest are read again when they are opened. */
  threads: ReadonlyMap<string, Thread>;
  /** The current session's files, or why they could not be listed. Null until first read. */
  files: WorkspaceFile[] | Problem | null;
  /** Likewise its tables. */
  tables: Table[] | Problem | null;
  /** Each session keeps what was typed in it. */
  unsent: ReadonlyMap<string | null, Unsent>;
  /** The plan that is being edited in each session, which must outlast events and a visit elsewhere. */
  planEdits: ReadonlyMap<string, PlanEdit>;
  /** The question that is being edited in each session. */
  questionEdits: ReadonlyMap<string | null, { turn: number; text: string }>;
  /** The current session's turn whose report is in the reading view. */
  shownReport: number | null;
  /** An earlier version that is shown in place of the newest. */
  shownVersion: number | null;
  revising: RevisionForm | null;
  /** What the export dialog is about. A null turn means the whole session. */
  exporting: { session: string; turn: number | null } | null;
  /** The name of a citation style, or the path of a CSL file. Null until the user chooses one. */
  citationStyle: string | null;
  /** Goes up whenever the question box should take the focus. */
  focusRequests: number;
  /** Likewise the history's search box. */
  searchRequests: number;
  /** The turn that the user was led to, which may still be loading. */
  arrival: Arrival | null;
  /** The search of the history whose words are highlighted there. */
  soughtWords: string;
  /** Null while Find is closed. */
  findRequest: FindRequest | null;
  findQuery: string;
  panesThatFit: 1 | 2 | 3;
  /** The user's choice, which holds where there is room for the sidebar. */
  hidesSidebar: boolean;
  /** The sidebar lies over the rest, where there is no room for it. */
  showsDrawer: boolean;
  showsExportMenu: boolean;
  showsShortcuts: boolean;
  evidence: EvidenceRequest | null;
  /** Null until first read. */
  library: LibraryView | null;
  /** Why the library could not be read or changed. */
  libraryProblem: Problem | null;
  /** The library takes the conversation's place. */
  showsLibrary: boolean;
  /** The project that is shown in the library's place, or that a new session will be in. */
  project: string | null;
  projectDialog: { type: "edit" | "delete"; project: Project } | null;
  /** What came of the last files of references that were added. */
  importedRecords: RecordsImported | null;
  /** The current session's grid, once it is read. */
  grid: Grid | null;
  gridFilter: string;
  /** The columns that the grid dialog opened with. Null while it is closed. */
  gridForm: { session: string | null; project: string | null; columns: Grid["columns"] } | null;
  /** The library's document in the right-hand pane. */
  reading: DocumentRequest | null;
  /** Where the next question's answer is looked for. */
  scope: Scope;
  effort: Effort;
  /** The hosts of models that the user knows to be sent the library's passages. */
  toldHosts: string[];
  settings: SettingsView | null;
  /** Null while the dialog is closed. */
  settingsTab: SettingsTab | null;
  /** A fresh object for each request, so that one spot can be asked for twice. */
  settingsTarget: { spot: SettingsSpot } | null;
  setups: Record<string, Setup>;
  /** Null until first read. */
  searxng: SearxngView | null;
  /** Null until first read. */
  python: PythonView | null;
  /** Null until first read. */
  localModels: LocalModels | null;
  /** What the model's setup is about, or was last. */
  modelChoice: ModelChoice | null;
  /** The turn under which the checker's latest setup was asked for, if it was not in the settings. */
  checkerAskedAt: TurnAddress | null;
  notice: Notice | null;
}

export interface TurnAddress {
  session: string;
  turn: number;
}

export interface Discarded {
  session: string;
  title: string;
  wasOpen: boolean;
}

export interface Arrival {
  turn: number;
  /** Another version of a turn takes its place without any scrolling. */
  at: "question" | "answer" | "same_place";
}

/** A fresh object for each request. Step 0 only asks for the field. */
export interface FindRequest {
  step: -1 | 0 | 1;
}

/** What is being done to an optional part. */
export interface Setup {
  task: "installing" | "removing" | null;
  /** Null until the host first reports. */
  latest: { stage: Stage; progress: Progress } | null;
  problem: Problem | null;
}

export interface Unsent {
  text: string;
  attachments: string[];
  job: Job;
  sending: boolean;
  problem: Problem | null;
}

/** A plan as it is typed. */
export interface PlanEdit {
  turn: number;
  questions: string[];
  minutes: string;
  tokens: string;
  length: Length;
  audience: string;
}

/** A change as it is typed. It is kept when its dialog closes. */
export interface RevisionForm {
  session: string;
  base: number;
  part: Part;
  instruction: string;
  /** Null until the user edits the part by hand. */
  text: string | null;
  isOpen: boolean;
}

export interface EvidenceRequest {
  session: string;
  /** Null for a sentence that has no passage. */
  excerpt: Excerpt | null;
  claim: Claim | null;
  /** The grid's cell that it is about. */
  cell?: { source: number; column: string };
  /** Gets the focus back when the evidence closes. */
  opener: HTMLElement;
}

export interface DocumentRequest {
  document: number;
  highlights: Span[];
  /** Gets the focus back when the document closes. */
  opener: HTMLElement;
}

/** A checked sentence. */
export interface Claim {
  /** The turn whose later verdicts apply. Null for a first version, which gets none. */
  turn: number | null;
  check: ShownCheck;
}

export type SettingsTab =
  | "general"
  | "model"
  | "answers"
  | "search"
  | "web"
  | "library"
  | "calculate"
  | "databases"
  | "mcp"
  | "check"
  | "data"
  | "activity"
  | "doctor";
/** A place within a tab that the user was sent to. */
export type SettingsSpot = "new-model" | "local-models" | (string & {});
export type Notice =
  | { type: "problem"; problem: Problem }
  | { type: "exported" | "saved"; path: string }
  | { type: "imported"; count: number };
export type AppStore = StoreApi<AppState>;

export const NOTHING_UNSENT: Unsent = { text: "", attachments: [], job: "answer", sending: false, problem: null };
export const IDLE: Setup = { task: null, latest: null, problem: null };

export function createAppStore(): AppStore {
  return createStore<AppState>(() => ({
    summaries: null,
    hasOlderSessions: false,
    unseen: new Map(),
    discarded: [],
    current: null,
    loadProblem: null,
    threads: new Map(),
    files: null,
    tables: null,
    unsent: new Map(),
    planEdits: new Map(),
    questionEdits: new Map(),
    shownReport: null,
    shownVersion: null,
    revising: null,
    exporting: null,
    citationStyle: recallCitationStyle(),
    focusRequests: 0,
    searchRequests: 0,
    arrival: null,
    soughtWords: "",
    findRequest: null,
    findQuery: "",
    panesThatFit: 3,
    hidesSidebar: recallSidebarHidden(),
    showsDrawer: false,
    showsExportMenu: false,
    showsShortcuts: false,
    evidence: null,
    library: null,
    libraryProblem: null,
    showsLibrary: false,
    project: null,
    projectDialog: null,
    importedRecords: null,
    grid: null,
    gridFilter: "",
    gridForm: null,
    reading: null,
    scope: recallScope(),
    effort: recallEffort(),
    toldHosts: recallToldHosts(),
    settings: null,
    settingsTab: null,
    settingsTarget: null,
    setups: {},
    searxng: null,
    python: null,
    localModels: null,
    modelChoice: null,
    checkerAskedAt: null,
    notice: null,
  }));
}
