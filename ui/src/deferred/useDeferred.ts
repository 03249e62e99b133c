import { onDemand } from "../common/onDemand";
import { afterFirstFrame } from "./afterFirstFrame";

/**
 * The rest of the window, which is null until just after the first frame. It comes in one piece and unasked, so that no
 * later key or click waits for code. What is asked for sooner is in the store, and is drawn as this arrives.
 */
export const useDeferred = onDemand(() => afterFirstFrame().then(() => import("./parts")));
