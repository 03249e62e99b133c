// Everything that changes the store. No action rejects: a failure is put where the user will see it.
import { flushSync } from "react-dom";
import type { Excerpt } from "../bindings/Excerpt";
import { type Host, toProblem } from "../host/host";
import { type FileActions, fileActions } from "./fileActions";
import { type GridActions, gridActions } from "./gridActions";
import { type HistoryActions, historyActions } from "./historyActions";
import { type LibraryActions, libraryActions } from "./libraryActions";
import { type ProjectActions, projectActions } from "./projectActions";
import { type QuestionActions, questionActions } from "./questionActions";
import { type ResearchActions, researchActions } from "./researchActions";
import { type RevisionActions, revisionActions } from "./revisionActions";
import { type SessionActions, sessionActions } from "./sessionActions";
import { sessionList } from "./sessionList";
import { type SettingsActions, settingsActions } from "./settingsActions";
import { type SetupActions, setupActions } from "./setupActions";
import type { AppStore, Claim, SettingsSpot, SettingsTab } from "./store";
import { type TableActions, tableActions } from "./tableActions";
import { type ViewActions, viewActions } from "./viewActions";

export interface Actions
  extends SessionActions,
    HistoryActions,
    ViewActions,
    QuestionActions,
    ResearchActions,
    RevisionActions,
    FileActions,
    TableActions,
    SettingsActions,
    SetupActions,
    ProjectActions,
    GridActions,
    LibraryActions {
  /** Reads again whatever another process may have changed. */
  refresh(): void;
  report(thrown: unknown): void;
  dismissNotice(): void;
  /** Gives the focus to the question box, if what had it is gone and no text is selected. */
  recoverFocus(): void;
  /** Picks files for what is on screen, as dropping them does: the library, or else the question. */
  pickFilesForView(): void;
  openEvidence(excerpt: Excerpt | null, opener: HTMLElement, claim?: Claim | null): void;
  closeEvidence(): void;
  showSettings(tab: SettingsTab | null, spot?: SettingsSpot): void;
}

export function createActions(host: Host, store: AppStore): Actions {
  const report = (thrown: unknown): void => store.setState({ notice: { type: "problem", problem: toProblem(thrown) } });
  const list = sessionList(host, store, report);
  const sessions = sessionActions(host, store, list, report);
  const questions = questionActions(host, store, sessions, report);
  const research = researchActions(host, store, report);
  const files = fileActions(host, store, report);
  const tables = tableActions(host, store, report);
  const library = libraryActions(host, store);
  const settings = settingsActions(host, store, report);
  const setups = setupActions(host, store, settings.adoptSettings);

  function focusQuestion(): void {
    store.setState(({ focusRequests }) => ({ focusRequests: focusRequests + 1 }));
  }

  return {
    ...sessions,
    ...questions,
    ...historyActions(host, store, list, sessions, report),
    ...viewActions(host, store, settings.adoptSettings, report),
    ...research,
    ...revisionActions(host, store),
    ...files,
    ...tables,
    ...settings,
    ...setups,
    ...library,
    ...projectActions(host, store, list, sessions, library.readLibrary, report),
    ...gridActions(host, store, sessions, report),
    report,
    stop() {
      // A plan that was being typed must reach the research before it ends.
      const pending = research.keepPlan();
      if (pending) void pending.then(questions.stop);
      else questions.stop();
    },
    refresh() {
      sessions.reloadSessions();
      void files.listFiles();
      void tables.listTables();
      void library.readLibrary();
      settings.readSettings();
    },
    dismissNotice: () => store.setState({ notice: null }),
    recoverFocus() {
      if (document.activeElement === document.body && getSelection()?.isCollapsed !== false) focusQuestion();
    },
    pickFilesForView: () => (store.getState().showsLibrary ? library.pickLibraryFiles() : questions.pickFiles()),
    openEvidence(excerpt, opener, claim = null) {
      const session = store.getState().current;
      if (session !== null) store.setState({ evidence: { session, excerpt, claim, opener } });
    },
    closeEvidence() {
      const opener = store.getState().evidence?.opener;
      // The opener may be in the sidebar, which comes back only as the evidence goes.
      flushSync(() => store.setState({ evidence: null, showsDrawer: false }));
      opener?.focus();
      if (document.activeElement !== opener) focusQuestion();
    },
    showSettings(settingsTab, spot) {
      // Any question since the last read may have paused a provider, or cost money.
      const isOutdated = settingsTab === "search" || settingsTab === "answers" || !store.getState().settings;
      if (settingsTab && isOutdated) settings.readSettings();
      if (settingsTab === "search") void setups.inspect("searxng");
      if (settingsTab === "model") void setups.inspect("model");
      // A click on a tab selects it twice, and each look starts a sandbox.
      if (settingsTab === "calculate" && store.getState().settingsTab !== settingsTab) void setups.inspect("python");
      store.setState({ settingsTab, settingsTarget: spot ? { spot } : null });
    },
  };
}
