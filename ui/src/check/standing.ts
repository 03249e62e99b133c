// What a sentence's check comes to, for the reader. Pure functions only.
import type { Evidence } from "../bindings/Evidence";
import type { Excerpt } from "../bindings/Excerpt";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { Verdict } from "../bindings/Verdict";
import type { Words } from "../words/words";
import { spansOf } from "./cells";
import { hasPassed, isQuiet, type ShownCheck } from "./shownChecks";

/** `flagged` has no failing verdict but something to point out; `aside` makes no claim; `pending` is being read. */
export type Standing = Verdict | "conflict" | "flagged" | "words_match" | "from_picture" | "aside" | "pending";

const UNMARKED: Standing[] = ["supported", "words_match", "aside", "pending"];

export function standingOf(check: ShownCheck): Standing {
  const { is_claim, verdict, flags, isPending } = check;
  if (isPending) return "pending";
  if (flags.includes("conflict")) return "conflict";
  if (flags.includes("from_picture")) return "from_picture";
  if (is_claim && !hasPassed(check)) return verdict;
  if (!flags.every(isQuiet)) return "flagged";
  if (!is_claim) return "aside";
  return verdict === "supported" ? "supported" : "words_match";
}

/** The same rule as the engine's `SentenceCheck::is_marked`, except that a pending mark is held back. */
export function isMarked(check: ShownCheck): boolean {
  return !UNMARKED.includes(standingOf(check));
}

/** Whether it belongs in a list of what was checked. */
export function isListed(check: ShownCheck): boolean {
  return check.is_claim || Boolean(check.aside) || isMarked(check);
}

export function describeStanding(check: ShownCheck, { t }: Words): string {
  const standing = standingOf(check);
  switch (standing) {
    case "conflict":
      return t("flag-in-general", { flag: "conflict" });
    case "flagged":
      return check.is_claim && check.verdict === "supported" ? t("standing-found-with-note") : t("standing-note");
    case "aside":
      return check.aside ? t(`aside-${check.aside}`) : t("standing-aside");
    case "pending":
      return t("standing-pending");
    default:
      return t(`verdict-${standing}`);
  }
}

/** What there is to tell besides the standing: the flags, and the figures that were worked out again. */
export function describeNotes(check: ShownCheck, words: Words): string[] {
  const derivations = (check.derivations ?? []).map((derivation) => words.t("derivation", derivation));
  const standing = describeStanding(check, words);
  return [...new Set([...describeFlags(check, words), ...derivations])].filter((note) => note !== standing);
}

/** A line for each difference, and a general one for a flag that has none. */
export function describeFlags({ flags, differences }: SentenceCheck, { t }: Words): string[] {
  const lines = flags.flatMap((flag) => {
    if (isQuiet(flag) || flag === "from_picture") return t(`flag-${flag}`);
    const named = differences.filter((other) => other.flag === flag && (flag !== "conflict" || other.source));
    if (named.length === 0) return t("flag-in-general", { flag });
    // A figure that the source contradicts is not also reported as missing.
    const isContradicted = (claim: string) =>
      differences.some((other) => other.flag === "conflict" && other.claim === claim);
    const told = named.filter(({ claim }) => flag !== "number" || !isContradicted(claim));
    return told.map(({ claim, source }) => t(`flag-${flag}`, { claim, source: source ?? "" }));
  });
  return [...new Set(lines)];
}

/** The parts of the sentence that its sources lack or contradict. */
export function differingInClaim({ differences }: SentenceCheck): string[] {
  const inSentence = ["conflict", "number", "quote", "name"];
  return differences.filter(({ flag }) => inSentence.includes(flag)).map(({ claim }) => claim);
}

/** The parts of a passage that say otherwise, and a computation's assumed inputs. */
export function differingInSource({ differences }: SentenceCheck): string[] {
  return differences.flatMap(({ flag, claim, source }) => (flag === "assumed" ? claim : (source ?? [])));
}

/** The passage of the given source; with none given, the one that says otherwise, or else the closest. */
export function evidenceOf(check: SentenceCheck, source?: number): Evidence | undefined {
  const differing = differingInSource(check);
  const differs = ({ text }: { text: string }): boolean => differing.some((words) => text.includes(words));
  return source === undefined
    ? (check.evidence.find((passage) => differs(passage) || passage.cells?.some(differs)) ?? check.evidence[0])
    : check.evidence.find((other) => other.source === source);
}

export function passageOf(check: SentenceCheck, source?: number): Excerpt | null {
  const evidence = evidenceOf(check, source);
  return evidence ? { source: evidence.source, snapshot: evidence.snapshot, spans: spansOf(evidence) } : null;
}

/** Whether the passage is only the closest that the check could find, in a source that the sentence does not cite. */
export function isUncitedPassage({ sources }: SentenceCheck, { source }: Evidence): boolean {
  return !sources.includes(source);
}
