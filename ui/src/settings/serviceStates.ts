// What the settings alone tell of each service. Only the doctor tries them.
import type { Health } from "../bindings/Health";
import type { KeyState } from "../bindings/KeyState";
import type { SettingsView } from "../bindings/SettingsView";
import type { Words } from "../words/words";
import { chosenModel, SEARXNG, WOLFRAM } from "./entries";

export interface ServiceState {
  health: Health;
  text: string;
}

/** The address was changed, and the saved key is not sent to the new one. */
export function isForOtherAddress(key: KeyState | undefined): boolean {
  return key?.state === "unusable" && key.problem.code === "key_for_other_address";
}

export function modelState({ settings, keys, presets }: SettingsView, { t }: Words): ServiceState {
  const name = chosenModel(settings);
  if (name === null) return { health: "absent", text: t("state-model-absent") };
  const model = settings.models[settings.model];
  if (!model) return { health: "broken", text: t("state-model-unknown", { name }) };
  const key = keys[settings.model]?.state;
  // A server of one's own may need no key, even where there is no keychain to ask.
  const needsKey = presets.some(({ url, key_url }) => url === model.url && key_url !== null);
  if (isForOtherAddress(keys[settings.model]) || (needsKey && key !== "saved" && key !== "environment")) {
    return { health: "broken", text: t("state-needs-key", { name }) };
  }
  return { health: "ok", text: t("state-model-ok", { name }) };
}

export function searchState({ providers, keys }: SettingsView, { t }: Words): ServiceState {
  if (isForOtherAddress(keys[SEARXNG])) return { health: "broken", text: t("state-needs-key", { name: "SearXNG" }) };
  const ready = providers.filter(({ is_ready }) => is_ready);
  const count = ready.filter(({ resting }) => !resting).length;
  if (ready.length === 0) return { health: "absent", text: t("welcome-search-off") };
  if (count === 0) return { health: "broken", text: t("state-search-resting") };
  return { health: "ok", text: t("state-search-ok", { count }) };
}

export function wolframState({ keys }: SettingsView, { t }: Words): ServiceState {
  const key = keys[WOLFRAM];
  if (key?.state === "saved" || key?.state === "environment") return { health: "ok", text: t("state-wolfram-ok") };
  if (isForOtherAddress(key)) {
    return { health: "broken", text: t("state-needs-key", { name: t("wolfram") }) };
  }
  return { health: "absent", text: t("state-wolfram-absent") };
}

export function databasesState({ settings, keys }: SettingsView, { t }: Words): ServiceState {
  const name = Object.keys(settings.databases).find((entry) => isForOtherAddress(keys[entry]));
  if (name) return { health: "broken", text: t("state-needs-key", { name }) };
  const count = Object.keys(settings.databases).length;
  return { health: count > 0 ? "ok" : "absent", text: t("state-databases", { count }) };
}
