// The names under which settings.toml keeps models and services.

import type { ModelSettings } from "../bindings/ModelSettings";
import type { Settings } from "../bindings/Settings";
import { fileName, siteOf } from "../common/names";
import { isProvider } from "./providers";

export const NO_MODEL = "none";
export const SEARXNG = "searxng";
export const WOLFRAM = "wolfram";

export function modelName(entry: string, model: ModelSettings | undefined): string {
  return (model?.protocol === "local" ? fileName(model.name) : model?.name) || entry;
}

/** What to call the chosen model, or null if there is none. */
export function chosenModel({ model, models }: Settings): string | null {
  return model === NO_MODEL ? null : modelName(model, models[model]);
}

/** A free and valid name for a new model entry, after the site that serves it. */
export function deriveEntry(url: string, settings: Settings): string {
  return freeEntry(stemOf(siteOf(url)), settings);
}

export function freeEntry(stem: string, settings: Settings): string {
  let entry = stem;
  for (let suffix = 2; isTaken(entry, settings); suffix += 1) entry = `${stem}-${suffix}`;
  return entry;
}

/** Models, services and databases name their keys after their entries, so no two may share one. */
export function isTaken(entry: string, { models, services, databases }: Settings): boolean {
  return (
    [NO_MODEL, WOLFRAM, ...Object.keys({ ...models, ...services, ...databases })].includes(entry) || isProvider(entry)
  );
}

function stemOf(site: string | null): string {
  if (site === null) return "model";
  if (site === "localhost" || /^[\d.]+$|^\[/.test(site)) return "local";
  const labels = site.split(".");
  const name = labels.slice(0, -1).findLast((label) => !["com", "co", "org", "net", "edu", "ac"].includes(label));
  return (name ?? labels[0] ?? "").replace(/[^\w-]/g, "") || "model";
}
