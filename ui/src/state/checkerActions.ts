// Downloading and removing the local checker. The download goes on while the settings are closed.
import type { Progress } from "../bindings/Progress";
import type { SettingsView } from "../bindings/SettingsView";
import { type Host, toProblem } from "../host/host";
import type { AppStore } from "./store";

export interface CheckerActions {
  setUpChecker(): Promise<void>;
  cancelSetup(): void;
  removeChecker(): Promise<void>;
}

export function checkerActions(
  host: Host,
  store: AppStore,
  adoptSettings: (settings: SettingsView) => void,
): CheckerActions {
  function fail(thrown: unknown): void {
    const problem = toProblem(thrown);
    if (problem.code !== "stopped") store.setState({ checkerProblem: problem });
  }

  async function setUpChecker(): Promise<void> {
    const { settings, download } = store.getState();
    if (!settings || download) return;
    store.setState({ download: settings.checker, checkerProblem: null });
    const unsubscribe = host.onSetup((progress: Progress) => store.setState({ download: progress }));
    try {
      adoptSettings(await host.setupChecker());
    } catch (thrown) {
      fail(thrown);
      // What did arrive is kept, and the next try resumes from it.
      await host.readSettings().then(adoptSettings, fail);
    } finally {
      unsubscribe();
      store.setState({ download: null });
    }
  }

  return {
    setUpChecker,
    cancelSetup() {
      host.cancelSetup().catch(fail);
    },
    async removeChecker() {
      store.setState({ checkerProblem: null });
      await host.removeChecker().then(adoptSettings, fail);
    },
  };
}
