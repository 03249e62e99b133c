import type { Research } from "../bindings/Research";
import type { Turn } from "../bindings/Turn";
import { isMending } from "../check/progress";
import { hasReport } from "../state/thread";

/** A finished report can still be read while it is being mended. */
export function hasReadableReport(turn: Turn): turn is Turn & { research: Research } {
  return hasReport(isMending(turn) ? { ...turn, status: "done" } : turn);
}
