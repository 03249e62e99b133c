// Keeps the list of sessions and the open threads in step with the host.
import type { Event } from "../bindings/Event";
import type { ExportFormat } from "../bindings/ExportFormat";
import { type Host, toProblem } from "../host/host";
import { type AppStore, announce } from "./store";
import {
  abandonLoad,
  applyEvent,
  beginLoad,
  EMPTY_THREAD,
  finishLoad,
  hasReport,
  isRunning,
  type Thread,
} from "./thread";

export interface SessionActions {
  receive(event: Event): void;
  reloadSessions(): void;
  /** Null shows a new session. */
  select(session: string | null): void;
  deleteSession(session: string): void;
  /** A null turn means the whole session. */
  exportSession(session: string, format: ExportFormat, turn: number | null): void;
  exportAll(): void;
  importSessions(): void;
}

export function sessionActions(host: Host, store: AppStore, report: (thrown: unknown) => void): SessionActions {
  // Replies can overtake each other, so only the latest request of each kind counts.
  const latestLoads = new Map<string, symbol>();
  let latestListing: symbol | null = null;
  // A running session that is deleted still sends its last events.
  const deleted = new Set<string>();

  function changeThread(session: string, change: (thread: Thread) => Thread): Thread {
    const { threads } = store.getState();
    const thread = change(threads.get(session) ?? EMPTY_THREAD);
    store.setState({ threads: new Map(threads).set(session, thread) });
    return thread;
  }

  async function list(): Promise<void> {
    const request = Symbol();
    latestListing = request;
    try {
      const summaries = await host.listSessions(200);
      if (latestListing === request) store.setState({ summaries });
    } catch (thrown) {
      report(thrown);
    }
  }

  async function load(session: string): Promise<void> {
    const request = Symbol();
    latestLoads.set(session, request);
    changeThread(session, beginLoad);
    const outcome = await host.openSession(session).catch(toProblem);
    if (latestLoads.get(session) !== request) return;
    latestLoads.delete(session);

    const failed = "code" in outcome;
    if (failed && outcome.code === "no_such_session") changeThread(session, () => EMPTY_THREAD);
    else changeThread(session, (thread) => (failed ? abandonLoad(thread) : finishLoad(thread, outcome)));
    if (store.getState().current === session) store.setState({ loadProblem: failed ? outcome : null });
  }

  function receive(event: Event): void {
    if (deleted.has(event.session)) return;
    const { current, threads } = store.getState();
    // A session that is not open gets its verdicts when it is read.
    if (event.type === "verdicts" && !threads.has(event.session)) return;
    const wasRunning = isRunning(threads.get(event.session));
    const lastTurn = threads.get(event.session)?.turns.at(-1)?.id;
    const thread = changeThread(event.session, (before) => applyEvent(before, event));
    if (event.type !== "turn") return;
    if (!wasRunning || !isRunning(thread)) void list();
    if (event.session === current && event.turn.id !== lastTurn) store.setState({ shownReport: null });
    if (event.session === current && wasRunning && hasReport(event.turn)) offerReport(event.turn.id);
    if (event.session === current && !thread.complete && !thread.sinceLoad) void load(current);
  }

  /** A report opens as it is finished, unless the user is reading something else. */
  function offerReport(turn: number): void {
    const { shownReport, showsLibrary } = store.getState();
    if (shownReport === null && !showsLibrary) store.setState({ shownReport: turn });
  }

  function reloadSessions(): void {
    void list();
    const { current, threads } = store.getState();
    for (const [session, thread] of threads) {
      if (session === current || isRunning(thread)) void load(session);
    }
  }

  function select(current: string | null): void {
    store.setState(({ current: before, threads, files, focusRequests }) => ({
      current,
      files: current === before ? files : null,
      tables: current === before ? store.getState().tables : null,
      threads: new Map([...threads].filter(([session, thread]) => session === current || isRunning(thread))),
      loadProblem: null,
      shownReport: null,
      evidence: null,
      showsLibrary: false,
      reading: null,
      focusRequests: focusRequests + 1,
    }));
    if (current !== null) void load(current);
  }

  function forget(session: string): void {
    deleted.add(session);
    latestLoads.delete(session);
    if (store.getState().current === session) select(null);
    store.setState(({ threads, unsent }) => ({ threads: without(threads, session), unsent: without(unsent, session) }));
    void list();
  }

  function showImported(sessions: string[]): void {
    const [first] = sessions;
    if (first === undefined) return;
    // A backup can bring back a session that was deleted.
    for (const session of sessions) deleted.delete(session);
    void list();
    select(first);
    store.setState({ notice: { type: "imported", count: sessions.length } });
  }

  return {
    receive,
    reloadSessions,
    select,
    deleteSession(session) {
      host.deleteSession(session).then(() => forget(session), report);
    },
    exportSession: (session, format, turn) =>
      void announce(store, "exported", host.exportSession(session, format, turn)).catch(report),
    exportAll: () => void announce(store, "exported", host.exportAll()).catch(report),
    importSessions: () => void host.importSessions().then(showImported, report),
  };
}

function without<K, V>(map: ReadonlyMap<K, V>, key: K): Map<K, V> {
  const rest = new Map(map);
  rest.delete(key);
  return rest;
}
