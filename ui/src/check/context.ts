import { createContext, use } from "react";
import type { Claim } from "../state/store";
import type { ShownCheck } from "./shownChecks";

export interface Checks {
  /** The turn whose later verdicts apply. Null for a first version, which gets none. */
  turn: number | null;
  sentences: ShownCheck[];
}

/** A context, so that checks can arrive late without redrawing the blocks around them. */
export const ChecksContext = createContext<Checks>({ turn: null, sentences: [] });

export function useClaim(sentence: number | undefined): Claim | null {
  const { turn, sentences } = use(ChecksContext);
  const check = sentences.find(({ index }) => index === sentence);
  return check ? { turn, check } : null;
}
