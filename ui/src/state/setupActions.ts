// Installing and removing the optional parts. The work goes on while the settings are closed.
import type { LibraryView } from "../bindings/LibraryView";
import type { ModelChoice } from "../bindings/ModelChoice";
import type { Part } from "../bindings/Part";
import type { Region } from "../bindings/Region";
import type { SettingsView } from "../bindings/SettingsView";
import { type Host, toProblem } from "../host/host";
import type { LibraryActions } from "./libraryActions";
import { showsFirstRun } from "./selectors";
import { type AppState, type AppStore, IDLE, type Setup, type TurnAddress } from "./store";

export interface SetupActions {
  /** Reads what the settings do not tell about a part. */
  inspect(part: Part): Promise<void>;
  /** Forgets what was found about the engine that a part runs in, and asks again. */
  lookForEngine(part: "searxng" | "python"): void;
  /** Gives whether the checker is now installed. */
  setUpChecker(askedAt: TurnAddress | null): Promise<boolean>;
  setUpSearxng(region: Region): Promise<void>;
  setUpModel(choice: ModelChoice): Promise<void>;
  setUpPython(): Promise<void>;
  setUpEmbedder(): Promise<void>;
  cancelSetup(part: Part): void;
  removeChecker(): Promise<void>;
  removeSearxng(): Promise<void>;
  removeLocalModel(id: string): Promise<void>;
  removePython(): Promise<void>;
  removeEmbedder(): Promise<void>;
}

export function setupActions(
  host: Host,
  store: AppStore,
  adoptSettings: (settings: SettingsView) => void,
  library: LibraryActions,
): SetupActions {
  const inspections: Record<Part, () => Promise<Partial<AppState>>> = {
    checker: async () => ({}),
    searxng: async () => ({ searxng: await host.readSearxng() }),
    model: async () => ({ localModels: await host.readLocalModels() }),
    python: async () => ({ python: await host.readPython() }),
    embedder: () => library.readLibrary().then(() => ({})),
  };
  // Replies can overtake each other, so only the latest request for each part counts.
  const latestInspections = new Map<Part, symbol>();
  const setupOf = (part: Part): Setup => store.getState().setups[part];

  function change(part: Part, changes: Partial<Setup>): void {
    store.setState(({ setups }) => ({ setups: { ...setups, [part]: { ...setups[part], ...changes } } }));
  }

  /** The first failure is kept, since any that follows is likely its echo. */
  function fail(part: Part, thrown: unknown): void {
    const problem = toProblem(thrown);
    if (problem.code !== "stopped") change(part, { problem: setupOf(part).problem ?? problem });
  }

  async function inspect(part: Part): Promise<void> {
    const request = Symbol();
    latestInspections.set(part, request);
    try {
      const found = await inspections[part]();
      if (latestInspections.get(part) === request) store.setState(found);
    } catch (thrown) {
      fail(part, thrown);
    }
  }

  async function run(part: Part, task: Setup["task"], work: () => Promise<SettingsView | LibraryView>): Promise<void> {
    if (setupOf(part).task) return;
    change(part, { ...IDLE, task });
    const unsubscribe = host.onSetup((event) => event.part === part && change(part, { latest: event }));
    try {
      const view = await work();
      if ("settings" in view) adoptSettings(view);
      else library.adoptLibrary(view);
    } catch (thrown) {
      fail(part, thrown);
      // What did arrive is kept, and the next try resumes from it.
      await host.readSettings().then(adoptSettings, (thrown) => fail(part, thrown));
    }
    unsubscribe();
    await inspect(part);
    change(part, { task: null, latest: null });
    const { problem } = setupOf(part);
    const state = store.getState();
    const isInSight =
      state.settingsTab !== null || (state.showsLibrary ? part === "embedder" : isInConversation(part, state));
    if (problem && !isInSight) store.setState({ notice: { type: "problem", problem } });
  }

  function runOnModel(modelChoice: ModelChoice, task: Setup["task"], work: () => Promise<SettingsView>): Promise<void> {
    if (!setupOf("model").task) store.setState({ modelChoice });
    return run("model", task, work);
  }

  return {
    inspect,
    lookForEngine(part) {
      store.setState({ [part]: null });
      change(part, { problem: null });
      void inspect(part);
    },
    async setUpChecker(checkerAskedAt) {
      if (setupOf("checker").task) return false;
      store.setState({ checkerAskedAt });
      await run("checker", "installing", () => host.setupChecker());
      const onDisk = store.getState().settings?.checker;
      return onDisk !== undefined && onDisk.done === onDisk.total;
    },
    setUpSearxng: (region) => run("searxng", "installing", () => host.setupSearxng(region)),
    setUpModel: (choice) => runOnModel(choice, "installing", () => host.setupModel(choice)),
    setUpPython: () => run("python", "installing", () => host.setupPython()),
    setUpEmbedder: () => run("embedder", "installing", () => host.setupEmbedder()),
    cancelSetup(part) {
      host.cancelSetup(part).catch((thrown) => fail(part, thrown));
    },
    removeChecker: () => run("checker", "removing", () => host.removeChecker()),
    removeSearxng: () => run("searxng", "removing", () => host.removeSearxng()),
    removeLocalModel: (id) => runOnModel({ type: "listed", id }, "removing", () => host.removeLocalModel(id)),
    removePython: () => run("python", "removing", () => host.removePython()),
    removeEmbedder: () => run("embedder", "removing", () => host.removeEmbedder()),
  };
}

/** Whether the conversation on screen shows how the part's setup went. */
function isInConversation(part: Part, state: AppState): boolean {
  if (part === "checker") return state.checkerAskedAt?.session === state.current;
  return part === "model" && showsFirstRun(state);
}
