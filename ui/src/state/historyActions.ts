// What can be done to a session as a whole: rename, pin, delete, export and import.

import type { ExportChoices } from "../bindings/ExportChoices";
import type { ExportFormat } from "../bindings/ExportFormat";
import type { ImportSummary } from "../bindings/ImportSummary";
import type { SessionSummary } from "../bindings/SessionSummary";
import type { Host } from "../host/host";
import { announce } from "./announce";
import { rememberCitationStyle } from "./remembered";
import type { SessionActions } from "./sessionActions";
import type { SessionList } from "./sessionList";
import type { AppState, AppStore } from "./store";
import { without } from "./without";

/** A deleted session has long sent its last event by then. */
const LAST_EVENTS_MS = 60_000;

export interface HistoryActions {
  listOlderSessions(): void;
  /** Gives whether the host took the title. */
  renameSession(session: string, title: string): Promise<boolean>;
  pinSession(session: string, pinned: boolean): Promise<void>;
  /** Hides it, until it is restored or `deleteDiscarded` ends it. */
  discardSession(summary: Pick<SessionSummary, "session" | "title">): Promise<void>;
  /** Restores the one that was discarded last. */
  undoDiscard(): Promise<void>;
  deleteDiscarded(): void;
  exportSession(session: string, format: ExportFormat, choices: ExportChoices): void;
  showExportDialog(exporting: AppState["exporting"]): void;
  chooseCitationStyle(style: string): void;
  exportAll(): void;
  importSessions(): void;
  restoreCopy(day: string): void;
}

export function historyActions(
  host: Host,
  store: AppStore,
  list: SessionList,
  sessions: SessionActions,
  report: (thrown: unknown) => void,
): HistoryActions {
  async function renameSession(session: string, title: string): Promise<boolean> {
    try {
      await host.renameSession(session, title);
    } catch (thrown) {
      report(thrown);
      return false;
    }
    store.setState(({ summaries, threads, notice }) => {
      const thread = threads.get(session);
      return {
        notice: notice?.type === "problem" && notice.problem.code === "title_unfit" ? null : notice,
        summaries: summaries?.map((summary) => (summary.session === session ? { ...summary, title } : summary)) ?? null,
        threads: thread ? new Map(threads).set(session, { ...thread, title }) : threads,
      };
    });
    void list.read();
    return true;
  }

  async function discardSession({ session, title }: Pick<SessionSummary, "session" | "title">): Promise<void> {
    const wasOpen = store.getState().current === session;
    list.gone.add(session);
    sessions.close(session);
    store.setState(({ summaries }) => ({ summaries: summaries?.filter((other) => other.session !== session) ?? null }));
    try {
      await host.discardSession(session);
      store.setState(({ discarded }) => ({ discarded: [...discarded, { session, title, wasOpen }] }));
    } catch (thrown) {
      list.gone.delete(session);
      report(thrown);
    }
    await list.read();
  }

  async function undoDiscard(): Promise<void> {
    const { discarded } = store.getState();
    const last = discarded.at(-1);
    if (!last) return;
    store.setState({ discarded: discarded.slice(0, -1) });
    try {
      await host.restoreSession(last.session);
    } catch (thrown) {
      store.setState(({ discarded }) => ({ discarded: [...discarded, last] }));
      return report(thrown);
    }
    list.gone.delete(last.session);
    const { current, showsLibrary } = store.getState();
    if (last.wasOpen && current === null && !showsLibrary) sessions.select(last.session);
    await list.read();
  }

  function deleteDiscarded(): void {
    const { discarded } = store.getState();
    store.setState({ discarded: [] });
    for (const { session } of discarded) {
      store.setState(({ unsent }) => ({ unsent: without(unsent, session) }));
      host.deleteSession(session).catch(report);
      setTimeout(() => list.gone.delete(session), LAST_EVENTS_MS);
    }
  }

  function showImported({ sessions: imported, changed }: ImportSummary): void {
    const [first] = imported;
    if (first === undefined) return;
    // A backup can bring back a session that was deleted, which must then not be deleted again.
    for (const session of imported) list.gone.delete(session);
    void list.read();
    sessions.select(first);
    store.setState(({ discarded }) => ({
      discarded: discarded.filter(({ session }) => !imported.includes(session)),
      notice: { type: "imported", count: changed },
    }));
  }

  return {
    renameSession,
    discardSession,
    undoDiscard,
    deleteDiscarded,
    listOlderSessions: list.readMore,
    pinSession: (session, pinned) => host.pinSession(session, pinned).then(list.read, report),
    showExportDialog: (exporting) => store.setState({ exporting }),
    chooseCitationStyle(citationStyle) {
      store.setState({ citationStyle });
      rememberCitationStyle(citationStyle);
    },
    exportSession: (session, format, choices) =>
      void announce(store, "exported", host.exportSession(session, format, choices)).catch(report),
    exportAll: () => void announce(store, "exported", host.exportAll()).catch(report),
    importSessions: () => void host.importSessions().then(showImported, report),
    restoreCopy: (day) =>
      void host.restoreCopy(day).then((sessions) => showImported({ sessions, changed: sessions.length }), report),
  };
}
