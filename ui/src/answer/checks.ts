import { createContext, use } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";

/** A context, so that checks can arrive late without redrawing the blocks around them. */
export const ChecksContext = createContext<SentenceCheck[]>([]);

export function useCheck(sentence: number | undefined): SentenceCheck | undefined {
  return use(ChecksContext).find(({ index }) => index === sentence);
}
