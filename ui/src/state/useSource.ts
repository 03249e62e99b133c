import { useShallow } from "zustand/react/shallow";
import type { Source } from "../bindings/Source";
import { useAppState } from "./context";
import { currentThread } from "./selectors";
import type { AppState } from "./store";

/** Every chip of a long session looks its source up at every change of the store. */
const indexes = new WeakMap<Source[], Map<number, Source>>();

export function useSource(id: number): Source | undefined {
  return useAppState((state) => sourcesById(state).get(id));
}

/** Redraws the caller only when one of these changes. */
export function useSources(ids: number[]): Source[] {
  return useAppState(useShallow((state) => ids.flatMap((id) => sourcesById(state).get(id) ?? [])));
}

function sourcesById(state: AppState): Map<number, Source> {
  const { sources } = currentThread(state);
  const index = indexes.get(sources) ?? new Map(sources.map((source) => [source.id, source]));
  indexes.set(sources, index);
  return index;
}
