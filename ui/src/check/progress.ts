// How far the check of a turn has come. Pure functions only.
import type { Activity } from "../bindings/Activity";
import type { Turn } from "../bindings/Turn";
import type { Words } from "../words/words";
import { restsOnOverlap } from "./shownChecks";

const READING_FAILURES: Activity["code"][] = ["judge_failed", "checker_failed", "check_stopped"];

/** Whether the turn had ended, and runs again only so that the model can mend its answer. */
export function isMending(turn: Turn): boolean {
  return turn.status === "running" && lastNote(turn, "repairing") !== undefined;
}

/** What is being done to an answer that is already on screen, or null if nothing is. */
export function describeWork(turn: Turn, { t, describeActivity }: Words): string | null {
  const repair = isMending(turn) && lastNote(turn, "repairing");
  if (repair) return describeActivity(repair);
  return turn.is_checking ? t("check-reading") : null;
}

export function countUnread({ summary }: Turn): number {
  return summary?.code === "checked" ? summary.params.unread : 0;
}

/** True if nothing was found only because nothing was read. "0 of 9 found" would then be a false alarm. */
export function isAllUnread({ summary }: Turn): boolean {
  return summary?.code === "checked" && summary.params.found === 0 && summary.params.unread > 0;
}

export function describeSummary(turn: Turn, { t, describeActivity }: Words): string | null {
  if (isAllUnread(turn)) return t("checked-unread", { unread: countUnread(turn) });
  return turn.summary && describeActivity(turn.summary);
}

/** Why the latest reading left sentences unread. A failure that another reader made up for is not among them. */
export function readingFailures(turn: Turn): Activity[] {
  if (countUnread(turn) === 0 && !turn.sentences.some(restsOnOverlap)) return [];
  const notes = notesOf(turn);
  const latest = notes.slice(notes.findLastIndex(({ code }) => code === "judging") + 1);
  return READING_FAILURES.flatMap((code) => latest.findLast((note) => note.code === code) ?? []);
}

export function lastNote(turn: Turn, code: Activity["code"]): Activity | undefined {
  return notesOf(turn).findLast((note) => note.code === code);
}

function notesOf({ steps }: Turn): Activity[] {
  return steps.flatMap((step) => (step.type === "note" ? step.activity : []));
}
