// Keeps the settings in step with the host.
import type { SettingsView } from "../bindings/SettingsView";
import type { Host } from "../host/host";
import type { AppStore } from "./store";

export interface SettingsActions {
  readSettings(): void;
  adoptSettings(settings: SettingsView): void;
  chooseModel(entry: string): void;
}

export function settingsActions(host: Host, store: AppStore, report: (thrown: unknown) => void): SettingsActions {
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
    readSettings,
    adoptSettings,
    chooseModel: (entry) => void host.chooseModel(entry).then(adoptSettings, report),
  };
}
