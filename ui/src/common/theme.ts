import { createContext, use, useSyncExternalStore } from "react";

const DARK = "(prefers-color-scheme: dark)";

export const IsDarkContext = createContext(false);

/** The theme in force, for what style sheets cannot reach. */
export function useIsDark(): boolean {
  return use(IsDarkContext);
}

export function useSystemIsDark(): boolean {
  return useSyncExternalStore(onSystemChange, () => matchMedia(DARK).matches);
}

function onSystemChange(listener: () => void): () => void {
  const query = matchMedia(DARK);
  query.addEventListener("change", listener);
  return () => query.removeEventListener("change", listener);
}
