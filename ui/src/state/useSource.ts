import { useShallow } from "zustand/react/shallow";
import type { Source } from "../bindings/Source";
import { useAppState } from "./context";
import { currentThread } from "./store";

/** Every turn event brings fresh copies of all the sources, so they are compared by value. */
export function useSource(id: number): Source | undefined {
  return useAppState(useShallow((state) => currentThread(state).sources.find((source) => source.id === id)));
}
