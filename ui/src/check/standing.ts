// What a sentence's check comes to, for the reader. Pure functions only.
import type { Evidence } from "../bindings/Evidence";
import type { Excerpt } from "../bindings/Excerpt";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { Verdict } from "../bindings/Verdict";
import type { Words } from "../words/words";

/** `flagged` has no failing verdict but something to point out; `aside` makes no claim. */
export type Standing = Verdict | "conflict" | "flagged" | "aside";

export function standingOf({ is_claim, verdict, flags }: SentenceCheck): Standing {
  if (flags.includes("conflict")) return "conflict";
  if (is_claim && verdict !== "supported") return verdict;
  if (flags.some((flag) => flag !== "snippet_only")) return "flagged";
  return is_claim ? "supported" : "aside";
}

/** The same rule as the engine's `SentenceCheck::is_marked`. */
export function isMarked(check: SentenceCheck): boolean {
  const standing = standingOf(check);
  return standing !== "supported" && standing !== "aside";
}

export function describeStanding(check: SentenceCheck, { t }: Words): string {
  const standing = standingOf(check);
  if (standing === "conflict") return t("flag-in-general", { flag: "conflict" });
  if (standing === "flagged") return check.is_claim ? t("standing-found-with-note") : t("standing-note");
  return standing === "aside" ? t("standing-aside") : t(`verdict-${standing}`);
}

/** A line for each difference, and a general one for a flag that has none. */
export function describeFlags({ flags, differences }: SentenceCheck, { t }: Words): string[] {
  const lines = flags.flatMap((flag) => {
    if (flag === "snippet_only") return t("flag-snippet_only");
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
  return source === undefined
    ? (check.evidence.find(({ text }) => differing.some((words) => text.includes(words))) ?? check.evidence[0])
    : check.evidence.find((other) => other.source === source);
}

export function passageOf(check: SentenceCheck, source?: number): Excerpt | null {
  const evidence = evidenceOf(check, source);
  return evidence ? { source: evidence.source, snapshot: evidence.snapshot, spans: [evidence.span] } : null;
}
