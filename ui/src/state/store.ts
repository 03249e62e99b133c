import { createStore, type StoreApi } from "zustand";
import type { Excerpt } from "../bindings/Excerpt";
import type { Problem } from "../bindings/Problem";
import type { Progress } from "../bindings/Progress";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { SessionSummary } from "../bindings/SessionSummary";
import type { SettingsView } from "../bindings/SettingsView";
import { EMPTY_THREAD, type Thread } from "./thread";

export interface AppState {
  /** Null until first read. */
  summaries: SessionSummary[] | null;
  /** Null is a new session, which exists once its first question is recorded. */
  current: string | null;
  /** Why the current session could not be opened. */
  loadProblem: Problem | null;
  /** The current session and those that are running. The rest are read again when they are opened. */
  threads: ReadonlyMap<string, Thread>;
  /** Each session keeps what was typed in it. */
  unsent: ReadonlyMap<string | null, Unsent>;
  /** Goes up whenever the question box should take the focus. */
  focusRequests: number;
  evidence: EvidenceRequest | null;
  settings: SettingsView | null;
  /** Null while the dialog is closed. */
  settingsTab: SettingsTab | null;
  /** Null unless the local checker is being downloaded. */
  download: Progress | null;
  checkerProblem: Problem | null;
  notice: Notice | null;
}

export interface Unsent {
  text: string;
  attachments: string[];
  sending: boolean;
  problem: Problem | null;
}

export interface EvidenceRequest {
  session: string;
  /** Null for a sentence that has no passage. */
  excerpt: Excerpt | null;
  claim: Claim | null;
  /** Gets the focus back when the evidence closes. */
  opener: HTMLElement;
}

/** A checked sentence. */
export interface Claim {
  /** The turn whose later verdicts apply. Null for a first version, which gets none. */
  turn: number | null;
  check: SentenceCheck;
}

export type SettingsTab = "model" | "search" | "check";
export type Notice = { type: "problem"; problem: Problem } | { type: "exported"; path: string };
export type AppStore = StoreApi<AppState>;

export const NOTHING_UNSENT: Unsent = { text: "", attachments: [], sending: false, problem: null };

export function createAppStore(): AppStore {
  return createStore<AppState>(() => ({
    summaries: null,
    current: null,
    loadProblem: null,
    threads: new Map(),
    unsent: new Map(),
    focusRequests: 0,
    evidence: null,
    settings: null,
    settingsTab: null,
    download: null,
    checkerProblem: null,
    notice: null,
  }));
}

export function currentThread({ current, threads }: AppState): Thread {
  return (current !== null && threads.get(current)) || EMPTY_THREAD;
}

export function currentUnsent({ current, unsent }: AppState): Unsent {
  return unsent.get(current) ?? NOTHING_UNSENT;
}
