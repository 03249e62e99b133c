import type { SessionSummary } from "../bindings/SessionSummary";
import type { Words } from "../words/words";

/** Groups the pinned ones, and the rest by the local calendar day of the last change, keeping the order given. */
export function groupSessions(
  sessions: SessionSummary[],
  now: Date,
  { t, locale }: Words,
): Map<string, SessionSummary[]> {
  const daysAgo = (days: number): Date => new Date(now.getFullYear(), now.getMonth(), now.getDate() - days);
  const recent = [
    { since: daysAgo(0), label: t("group-today") },
    { since: daysAgo(1), label: t("group-yesterday") },
    { since: daysAgo(7), label: t("group-week") },
  ];
  const pinned = t("group-pinned");
  // Made only if it is needed, since the first frame waits for this function and a date format is slow to set up.
  let month: Intl.DateTimeFormat | undefined;

  function labelOf(updated: Date): string {
    const label = recent.find(({ since }) => updated >= since)?.label;
    if (label) return label;
    month ??= new Intl.DateTimeFormat(locale, { year: "numeric", month: "long" });
    return month.format(updated);
  }

  const groups = new Map<string, SessionSummary[]>();
  for (const session of sessions) {
    const label = session.pinned ? pinned : labelOf(new Date(session.updated));
    const group = groups.get(label);
    if (group) group.push(session);
    else groups.set(label, [session]);
  }
  return groups;
}
