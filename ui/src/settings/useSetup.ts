import type { Progress } from "../bindings/Progress";
import { useAppState } from "../state/context";
import { IDLE, type Setup } from "../state/store";
import { progressOf } from "./downloads";

/** Tells how the installing or removing of a part is going. */
export function useSetup(part: string): Setup {
  return useAppState((state) => state.setups[part] ?? IDLE);
}

export function useDownload(part: string): Progress {
  return useAppState((state) => progressOf(state.settings, part));
}
