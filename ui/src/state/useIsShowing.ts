import type { RefObject } from "react";
import { useAppState } from "./context";

/** Whether the evidence on screen is what this element opened. */
export function useIsShowing(opener: RefObject<HTMLElement | null>): boolean {
  return useAppState(({ evidence }) => evidence !== null && evidence.opener === opener.current);
}
