import type { LocalModel } from "../bindings/LocalModel";
import type { LocalModels } from "../bindings/LocalModels";
import type { Progress } from "../bindings/Progress";

export function stateOf({ done, total }: Progress): "absent" | "partial" | "installed" {
  if (done === 0) return "absent";
  return done === total ? "installed" : "partial";
}

/** What is still to be downloaded before a model can run. */
export function bytesToGet({ progress }: LocalModel, { runtime_bytes }: LocalModels): number {
  return progress.total - progress.done + runtime_bytes;
}

/** As memory is sold. A computer reports a little less than that. */
export function memoryGigabytes(bytes: number): number {
  return Math.ceil(bytes / 2 ** 30);
}
