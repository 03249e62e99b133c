import type { Ask } from "../bindings/Ask";
import type { CheckSettings } from "../bindings/CheckSettings";
import type { Event } from "../bindings/Event";
import type { ExportFormat } from "../bindings/ExportFormat";
import type { ModelForm } from "../bindings/ModelForm";
import type { Problem } from "../bindings/Problem";
import type { Progress } from "../bindings/Progress";
import type { Provider } from "../bindings/Provider";
import type { SearchForm } from "../bindings/SearchForm";
import type { Session } from "../bindings/Session";
import type { SessionSummary } from "../bindings/SessionSummary";
import type { SettingsView } from "../bindings/SettingsView";
import type { SnapshotView } from "../bindings/SnapshotView";
import type { Span } from "../bindings/Span";

/** Everything that the window asks of the program around it. A failure rejects with a `Problem`. */
export interface Host {
  /** Newest first. */
  listSessions(): Promise<SessionSummary[]>;
  openSession(session: string): Promise<Session>;
  deleteSession(session: string): Promise<void>;
  /** Gives the session once the question is recorded, possibly after its first events. Rejecting records nothing. */
  ask(request: Ask): Promise<string>;
  stop(session: string): Promise<void>;
  approve(session: string, call: number, allow: boolean): Promise<void>;
  openSnapshot(session: string, snapshot: number, highlights: Span[]): Promise<SnapshotView>;
  /** Gives the path written, or null if the user cancelled. */
  exportSession(session: string, format: ExportFormat): Promise<string | null>;

  pickFiles(): Promise<string[]>;
  openLink(url: string): Promise<void>;
  openDataFolder(): Promise<void>;

  readSettings(): Promise<SettingsView>;
  /** Also makes the entry the chosen one. */
  saveModel(form: ModelForm): Promise<SettingsView>;
  chooseModel(entry: string): Promise<SettingsView>;
  removeModel(entry: string): Promise<SettingsView>;
  saveSearch(form: SearchForm): Promise<SettingsView>;
  /** Those that are on, in order. */
  saveProviders(providers: Provider[]): Promise<SettingsView>;
  saveSites(blockSites: string[], onlySites: string[]): Promise<SettingsView>;
  saveKey(name: string, key: string): Promise<SettingsView>;
  deleteKey(name: string): Promise<SettingsView>;
  listModels(form: ModelForm): Promise<string[]>;
  testModel(form: ModelForm): Promise<void>;
  /** Gives the number of results. */
  testSearch(form: SearchForm): Promise<number>;
  /** Gives the number of results. A null key means the saved one. */
  testProvider(provider: Provider, key: string | null): Promise<number>;
  saveCheck(form: CheckSettings): Promise<SettingsView>;
  /** Downloads the local checker, or resumes. Rejects with `stopped` after `cancelSetup`. */
  setupChecker(): Promise<SettingsView>;
  cancelSetup(): Promise<void>;
  removeChecker(): Promise<SettingsView>;

  onEvent(listener: (event: Event) => void): Unsubscribe;
  onSetup(listener: (progress: Progress) => void): Unsubscribe;
  onFileDrag(listener: (drag: FileDrag) => void): Unsubscribe;
}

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
