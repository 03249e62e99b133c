import type { Progress } from "../bindings/Progress";

export function stateOf({ done, total }: Progress): "absent" | "partial" | "installed" {
  if (done === 0) return "absent";
  return done === total ? "installed" : "partial";
}
