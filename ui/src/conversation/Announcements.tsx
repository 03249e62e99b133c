import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { describeSummary, describeWork, isMending } from "../check/progress";
import { useWords, type Words } from "../words/words";

/** Tells a screen reader of the last turn. The check has a line of its own, so that the answer is announced once. */
export function Announcements({ turn }: { turn: Turn | undefined }): ReactNode {
  const words = useWords();
  return (
    <>
      <p className="visually-hidden" role="status" data-testid="answer-status">
        {turn && describeAnswer(turn, words)}
      </p>
      <p className="visually-hidden" role="status" data-testid="check-status">
        {turn && (describeWork(turn, words) ?? describeSummary(turn, words))}
      </p>
    </>
  );
}

function describeAnswer(turn: Turn, { t }: Words): string | null {
  if (turn.status === "done" && turn.first_version) return t("answer-mended");
  if (turn.status === "done" || isMending(turn)) return t("answer-ready");
  return turn.status === "running" ? t("working") : null;
}
