// Everything that changes the store. No action rejects: a failure is put where the user will see it.
import type { Excerpt } from "../bindings/Excerpt";
import type { SettingsView } from "../bindings/SettingsView";
import { type Host, toProblem } from "../host/host";
import { type FileActions, fileActions } from "./fileActions";
import { type LibraryActions, libraryActions } from "./libraryActions";
import { type QuestionActions, questionActions } from "./questionActions";
import { type ResearchActions, researchActions } from "./researchActions";
import { type SessionActions, sessionActions } from "./sessionActions";
import { type SetupActions, setupActions } from "./setupActions";
import type { AppStore, Claim, SettingsSpot, SettingsTab } from "./store";
import { type TableActions, tableActions } from "./tableActions";

export interface Actions
  extends SessionActions,
    QuestionActions,
    ResearchActions,
    FileActions,
    TableActions,
    SetupActions,
    LibraryActions {
  /** Reads again whatever another process may have changed. */
  refresh(): void;
  readSettings(): void;
  report(thrown: unknown): void;
  dismissNotice(): void;
  openEvidence(excerpt: Excerpt | null, opener: HTMLElement, claim?: Claim | null): void;
  closeEvidence(): void;
  showSettings(tab: SettingsTab | null, spot?: SettingsSpot): void;
  chooseModel(entry: string): void;
  adoptSettings(settings: SettingsView): void;
}

export function createActions(host: Host, store: AppStore): Actions {
  const report = (thrown: unknown): void => store.setState({ notice: { type: "problem", problem: toProblem(thrown) } });
  const sessions = sessionActions(host, store, report);
  const files = fileActions(host, store, report);
  const tables = tableActions(host, store, report);
  const library = libraryActions(host, store);
  const setups = setupActions(host, store, adoptSettings, library);
  let settingsVersion = 0;

  function adoptSettings(settings: SettingsView): void {
    settingsVersion += 1;
    store.setState({ settings });
  }

  function readSettings(): void {
    // A keychain prompt moves the focus, so a read can overlap the save that caused the prompt.
    const version = settingsVersion;
    host.readSettings().then((settings) => {
      if (version === settingsVersion) store.setState({ settings });
    }, report);
  }

  return {
    ...sessions,
    ...questionActions(host, store, sessions, report),
    ...researchActions(host, store, report),
    ...files,
    ...tables,
    ...setups,
    ...library,
    report,
    adoptSettings,
    readSettings,
    refresh() {
      sessions.reloadSessions();
      void files.listFiles();
      void tables.listTables();
      void library.readLibrary();
      readSettings();
    },
    dismissNotice: () => store.setState({ notice: null }),
    openEvidence(excerpt, opener, claim = null) {
      const session = store.getState().current;
      if (session !== null) store.setState({ evidence: { session, excerpt, claim, opener } });
    },
    closeEvidence() {
      const { evidence, focusRequests } = store.getState();
      const opener = evidence?.opener.isConnected ? evidence.opener : null;
      store.setState({ evidence: null, focusRequests: opener ? focusRequests : focusRequests + 1 });
      opener?.focus();
    },
    showSettings(settingsTab, spot) {
      // Any search since the last read may have set a provider resting.
      if (settingsTab === "search" || (settingsTab && !store.getState().settings)) readSettings();
      if (settingsTab === "search") void setups.inspect("searxng");
      if (settingsTab === "model") void setups.inspect("model");
      // A click on a tab selects it twice, and each look starts a sandbox.
      if (settingsTab === "calculate" && store.getState().settingsTab !== settingsTab) void setups.inspect("python");
      store.setState({ settingsTab, settingsTarget: spot ? { spot } : null });
    },
    chooseModel(entry) {
      host.chooseModel(entry).then(adoptSettings, report);
    },
  };
}
