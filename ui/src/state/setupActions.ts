// Installing and removing the optional parts. The work goes on while the settings are closed.
import type { ModelChoice } from "../bindings/ModelChoice";
import type { Part } from "../bindings/Part";
import type { Region } from "../bindings/Region";
import type { SettingsView } from "../bindings/SettingsView";
import { type Host, toProblem } from "../host/host";
import { type AppState, type AppStore, IDLE, type Setup, showsFirstRun } from "./store";

export interface SetupActions {
  /** Reads what the settings do not tell about a part. */
  inspect(part: Part): Promise<void>;
  /** Forgets what was found about the engine that a part runs in, and asks again. */
  lookForEngine(part: "searxng" | "python"): void;
  setUpChecker(): Promise<void>;
  setUpSearxng(region: Region): Promise<void>;
  setUpModel(choice: ModelChoice): Promise<void>;
  setUpPython(): Promise<void>;
  cancelSetup(part: Part): void;
  removeChecker(): Promise<void>;
  removeSearxng(): Promise<void>;
  removeLocalModel(id: string): Promise<void>;
  removePython(): Promise<void>;
}

export function setupActions(
  host: Host,
  store: AppStore,
  adoptSettings: (settings: SettingsView) => void,
): SetupActions {
  const inspections: Record<Part, () => Promise<Partial<AppState>>> = {
    checker: async () => ({}),
    searxng: async () => ({ searxng: await host.readSearxng() }),
    model: async () => ({ localModels: await host.readLocalModels() }),
    python: async () => ({ python: await host.readPython() }),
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

  async function run(part: Part, task: Setup["task"], work: () => Promise<SettingsView>): Promise<void> {
    if (setupOf(part).task) return;
    change(part, { ...IDLE, task });
    const unsubscribe = host.onSetup((event) => event.part === part && change(part, { latest: event }));
    try {
      adoptSettings(await work());
    } catch (thrown) {
      fail(part, thrown);
      // What did arrive is kept, and the next try resumes from it.
      await host.readSettings().then(adoptSettings, (thrown) => fail(part, thrown));
    }
    unsubscribe();
    await inspect(part);
    change(part, { task: null, latest: null });
    const { problem } = setupOf(part);
    const isInSight = store.getState().settingsTab !== null || (part === "model" && showsFirstRun(store.getState()));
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
    setUpChecker: () => run("checker", "installing", () => host.setupChecker()),
    setUpSearxng: (region) => run("searxng", "installing", () => host.setupSearxng(region)),
    setUpModel: (choice) => runOnModel(choice, "installing", () => host.setupModel(choice)),
    setUpPython: () => run("python", "installing", () => host.setupPython()),
    cancelSetup(part) {
      host.cancelSetup(part).catch((thrown) => fail(part, thrown));
    },
    removeChecker: () => run("checker", "removing", () => host.removeChecker()),
    removeSearxng: () => run("searxng", "removing", () => host.removeSearxng()),
    removeLocalModel: (id) => runOnModel({ type: "listed", id }, "removing", () => host.removeLocalModel(id)),
    removePython: () => run("python", "removing", () => host.removePython()),
  };
}
