// A turn's checks as the window shows them while a reader is at work. Pure functions only.
import type { Flag } from "../bindings/Flag";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { Turn } from "../bindings/Turn";

export interface ShownCheck extends SentenceCheck {
  /** Only the overlap of words speaks against it, and a reader is about to decide. */
  isPending?: boolean;
}

/** The store's selectors need the same list each time that they ask. */
const whileChecking = new WeakMap<SentenceCheck[], ShownCheck[]>();

export function shownChecks({ sentences, is_checking }: Turn): ShownCheck[] {
  if (!is_checking) return sentences;
  const shown =
    whileChecking.get(sentences) ??
    sentences.map((check) => (restsOnOverlap(check) ? { ...check, isPending: true } : check));
  whileChecking.set(sentences, shown);
  return shown;
}

/** The same rule as the engine's `Flag::is_quiet`. */
export function isQuiet(flag: Flag): boolean {
  return flag === "snippet_only" || flag === "words_match" || flag === "imported";
}

/** The same rule as the engine's `SentenceCheck::has_passed`. */
export function hasPassed({ verdict, flags }: SentenceCheck): boolean {
  return verdict === "supported" || flags.includes("words_match");
}

/** Whether it failed by the overlap of words alone, with no flag and no reader against it. */
export function restsOnOverlap(check: SentenceCheck): boolean {
  return check.is_claim && !hasPassed(check) && check.method === "text" && check.flags.every(isQuiet);
}
