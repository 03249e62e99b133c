// Opens sessions, and keeps the open and the running ones in step with the host.
import type { Event } from "../bindings/Event";
import type { MatchPlace } from "../bindings/MatchPlace";
import type { Session } from "../bindings/Session";
import type { Turn } from "../bindings/Turn";
import { type Host, toProblem } from "../host/host";
import { currentThread } from "./selectors";
import type { SessionList } from "./sessionList";
import type { AppStore } from "./store";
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
import { without } from "./without";

export interface SessionActions {
  receive(event: Event): void;
  reloadSessions(): void;
  /** Null shows a new session. */
  select(session: string | null): void;
  /** Opens a session at the place where a search found the query's words. */
  openMatch(session: string, place: MatchPlace, query: string, opener: HTMLElement): void;
  /** Puts another version of a turn of the current session in its place. */
  showVersion(turn: number): void;
  /** Lets go of a session that is being deleted. */
  close(session: string): void;
}

export function sessionActions(
  host: Host,
  store: AppStore,
  list: SessionList,
  report: (thrown: unknown) => void,
): SessionActions {
  // Replies can overtake each other, so only the latest request for each session counts.
  const latestLoads = new Map<string, symbol>();
  // A turn that is mended ends twice, so each session's last answered turn is remembered.
  const lastAnswered = new Map<string, number>();

  function changeThread(session: string, change: (thread: Thread) => Thread): Thread {
    const { threads } = store.getState();
    const thread = change(threads.get(session) ?? EMPTY_THREAD);
    store.setState({ threads: new Map(threads).set(session, thread) });
    return thread;
  }

  async function load(session: string, reading: Promise<Session> = host.openSession(session)): Promise<void> {
    const request = Symbol();
    latestLoads.set(session, request);
    changeThread(session, beginLoad);
    const outcome = await reading.catch(toProblem);
    if (latestLoads.get(session) !== request) return;
    latestLoads.delete(session);

    const failed = "code" in outcome;
    if (failed && outcome.code === "no_such_session") changeThread(session, () => EMPTY_THREAD);
    else changeThread(session, (thread) => (failed ? abandonLoad(thread) : finishLoad(thread, outcome)));
    if (store.getState().current === session) store.setState({ loadProblem: failed ? outcome : null });
    else releaseIfIdle(session);
  }

  /** If the host will not change the branch, the session is shown as it stands. */
  function loadBranch(session: string, turn: number): void {
    const reading = host.showTurn(session, turn).catch((thrown) => {
      report(thrown);
      if (store.getState().arrival?.turn === turn) store.setState({ arrival: null });
      return host.openSession(session);
    });
    void load(session, reading);
  }

  function releaseIfIdle(session: string): void {
    const { threads, unsent } = store.getState();
    // A new session's events can come before its id does.
    if (isRunning(threads.get(session)) || unsent.get(null)?.sending) return;
    store.setState({ threads: without(threads, session) });
  }

  function receive(event: Event): void {
    const { session } = event;
    if (list.gone.has(session) || event.type === "grid_row") return;
    const { current, threads } = store.getState();
    // A session that is not open gets its verdicts when it is read.
    if (event.type === "verdicts" && !threads.has(session)) return;
    const wasRunning = isRunning(threads.get(session));
    const last = threads.get(session)?.turns.at(-1);
    if (last?.status === "done") lastAnswered.set(session, last.id);
    const isNewTurn = event.type === "turn" && event.turn.id !== last?.id && !event.turn.revision;
    if (session === current && isNewTurn) store.setState({ shownReport: null, arrival: null, soughtWords: "" });
    const thread = changeThread(session, (before) => applyEvent(before, event));
    if (event.type !== "turn") return;
    if (!wasRunning || !isRunning(thread)) void list.read();
    if (wasRunning && !isRunning(thread)) finish(session, event.turn);
    if (session !== current) releaseIfIdle(session);
    else if (!thread.complete && !thread.sinceLoad) void load(session);
  }

  function finish(session: string, turn: Turn): void {
    const { current, showsLibrary, shownReport, unseen, planEdits } = store.getState();
    const wasAnswered = lastAnswered.get(session) === turn.id;
    if (turn.status === "done") lastAnswered.set(session, turn.id);
    // A repair that changed nothing is no news.
    if (wasAnswered && !turn.first_version) return;
    store.setState({ planEdits: without(planEdits, session) });
    if (session !== current || showsLibrary) store.setState({ unseen: new Map(unseen).set(session, turn.status) });
    // A report opens as it is finished, unless the user is reading something else.
    else if (hasReport(turn) && shownReport === null && !wasAnswered) store.setState({ shownReport: turn.id });
  }

  function reloadSessions(): void {
    void list.read();
    const { current, threads } = store.getState();
    for (const [session, thread] of threads) {
      if (session === current || isRunning(thread)) void load(session);
    }
  }

  function show(current: string | null): void {
    store.setState(({ current: before, threads, files, tables, unseen, grid }) => ({
      current,
      project: null,
      grid: current === before ? grid : null,
      gridFilter: "",
      files: current === before ? files : null,
      tables: current === before ? tables : null,
      threads: new Map([...threads].filter(([session, thread]) => session === current || isRunning(thread))),
      unseen: current === null ? unseen : without(unseen, current),
      loadProblem: null,
      shownReport: null,
      shownVersion: null,
      arrival: null,
      soughtWords: "",
      findRequest: null,
      evidence: null,
      showsLibrary: false,
      showsDrawer: false,
      showsExportMenu: false,
      reading: null,
    }));
  }

  function select(current: string | null): void {
    show(current);
    store.setState(({ focusRequests }) => ({ focusRequests: focusRequests + 1 }));
    if (current !== null) void load(current);
  }

  function openMatch(session: string, place: MatchPlace, query: string, opener: HTMLElement): void {
    show(session);
    if (place.in === "source") {
      const excerpt = { source: place.source, snapshot: place.snapshot, spans: place.highlights };
      store.setState({ evidence: { session, excerpt, claim: null, opener } });
      void load(session);
    } else {
      store.setState({ arrival: { turn: place.turn, at: place.in }, soughtWords: query });
      loadBranch(session, place.turn);
    }
  }

  function showVersion(turn: number): void {
    const state = store.getState();
    if (state.current === null || isRunning(currentThread(state))) return;
    store.setState({ arrival: { turn, at: "same_place" }, soughtWords: "" });
    loadBranch(state.current, turn);
  }

  function close(session: string): void {
    const { current, showsLibrary, showsDrawer, reading, project } = store.getState();
    latestLoads.delete(session);
    if (current === session) show(null);
    store.setState(({ threads, unseen, planEdits }) => ({
      threads: without(threads, session),
      unseen: without(unseen, session),
      planEdits: without(planEdits, session),
      showsLibrary,
      showsDrawer,
      reading,
      project,
    }));
  }

  return { receive, reloadSessions, select, openMatch, showVersion, close };
}
