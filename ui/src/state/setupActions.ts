// Installing and removing the optional parts. The work goes on while the settings are closed.
import type { ModelChoice } from "../bindings/ModelChoice";
import type { SettingsView } from "../bindings/SettingsView";
import type { SetupOptions } from "../bindings/SetupOptions";
import { type Host, toProblem } from "../host/host";
import { progressOf, stateOf } from "../settings/downloads";
import { showsFirstRun } from "./selectors";
import { type AppState, type AppStore, IDLE, type Setup, type TurnAddress } from "./store";

export interface SetupActions {
  /** Reads what the settings do not tell about a part. */
  inspect(part: string): Promise<void>;
  /** Forgets what was found about the engine that a part runs in, and asks again. */
  lookForEngine(part: "searxng" | "python"): void;
  /** Gives whether the checker is now installed. */
  setUpChecker(askedAt: TurnAddress | null): Promise<boolean>;
  setUpModel(choice: ModelChoice): Promise<void>;
  updateLlama(): Promise<void>;
  removeLocalModel(id: string): Promise<void>;
  setUpPart(part: string, options?: SetupOptions): Promise<void>;
  removePart(part: string): Promise<void>;
  cancelSetup(part: string): void;
}

export function setupActions(
  host: Host,
  store: AppStore,
  adoptSettings: (settings: SettingsView) => void,
): SetupActions {
  // The settings tell all there is to know about any other part.
  const inspections: Record<string, () => Promise<Partial<AppState>>> = {
    searxng: async () => ({ searxng: await host.readSearxng() }),
    model: async () => ({ localModels: await host.readLocalModels() }),
    ocr: async () => ({ library: await host.readLibrary() }),
    python: async () => ({ python: await host.readPython() }),
  };
  // Replies can overtake each other, so only the latest request for each part counts.
  const latestInspections = new Map<string, symbol>();
  const setupOf = (part: string): Setup => store.getState().setups[part] ?? IDLE;

  function change(part: string, changes: Partial<Setup>): void {
    store.setState(({ setups }) => ({ setups: { ...setups, [part]: { ...setupOf(part), ...changes } } }));
  }

  /** The first failure is kept, since any that follows is likely its echo. */
  function fail(part: string, thrown: unknown): void {
    const problem = toProblem(thrown);
    if (problem.code !== "stopped") change(part, { problem: setupOf(part).problem ?? problem });
  }

  async function inspect(part: string): Promise<void> {
    const request = Symbol();
    latestInspections.set(part, request);
    try {
      const found = await inspections[part]?.();
      if (found && latestInspections.get(part) === request) store.setState(found);
    } catch (thrown) {
      fail(part, thrown);
    }
  }

  async function run(part: string, task: Setup["task"], work: () => Promise<SettingsView>): Promise<void> {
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
    const state = store.getState();
    const isInSight =
      state.settingsTab !== null ||
      (state.showsLibrary ? ["embedder", "ocr"].includes(part) : isInConversation(part, state));
    if (problem && !isInSight) store.setState({ notice: { type: "problem", problem } });
  }

  function runOnModel(
    modelChoice: ModelChoice | null,
    task: Setup["task"],
    work: () => Promise<SettingsView>,
  ): Promise<void> {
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
      await run("checker", "installing", () => host.setupPart("checker", {}));
      return stateOf(progressOf(store.getState().settings, "checker")) === "installed";
    },
    setUpModel: (model) => runOnModel(model, "installing", () => host.setupPart("model", { model })),
    updateLlama: () => runOnModel(null, "installing", () => host.setupPart("model", { update: true })),
    removeLocalModel(id) {
      const model: ModelChoice = { type: "listed", id };
      return runOnModel(model, "removing", () => host.removePart("model", { model }));
    },
    setUpPart: (part, options = {}) => run(part, "installing", () => host.setupPart(part, options)),
    removePart: (part) => run(part, "removing", () => host.removePart(part, {})),
    cancelSetup(part) {
      host.cancelSetup(part).catch((thrown) => fail(part, thrown));
    },
  };
}

/** Whether the conversation on screen shows how the part's setup went. */
function isInConversation(part: string, state: AppState): boolean {
  if (part === "checker") return state.checkerAskedAt?.session === state.current;
  return part === "model" && showsFirstRun(state);
}
