import "./revision.css";
import { CirclePause } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Turn } from "../bindings/Turn";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { RetryButton } from "../conversation/RetryButton";
import { callsOf } from "../exhibits/collect";
import { useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
import { originalOf } from "../state/versions";
import { Approvals } from "../timeline/Approvals";
import { useWords } from "../words/words";

/** Tells of the text's latest revision while it runs, or if it made no version. */
export function RevisionStatus({ session, turn }: { session: string; turn: Turn }): ReactNode {
  const { t, describeCall } = useWords();
  const last = useAppState((state) => currentThread(state).turns.at(-1));
  const [dismissed, setDismissed] = useState<number | null>(null);
  if (last?.revision?.original !== originalOf(turn) || last.id === dismissed) return null;
  const isRunning = last.status === "running";
  if (!isRunning && last.blocks.length > 0) return null;
  const call = callsOf(last).find(({ status }) => status === null);
  const buttons = (
    <>
      <RetryButton turn={last} />
      <button type="button" className="button quiet" onClick={() => setDismissed(last.id)}>
        {t("dismiss")}
      </button>
    </>
  );

  return (
    <div className="revision-status floating" role="status" data-testid="revision-status" data-status={last.status}>
      <p>
        {isRunning ? <Spinner /> : <CirclePause />}
        <strong>{isRunning ? t("revising") : t("revision-not-made")}</strong>
        <span className="truncate">{call ? describeCall(call) : last.question}</span>
        {!isRunning && !last.error && buttons}
      </p>
      {isRunning && <Approvals session={session} steps={last.steps} />}
      {last.error && <ProblemCard problem={last.error}>{buttons}</ProblemCard>}
    </div>
  );
}
