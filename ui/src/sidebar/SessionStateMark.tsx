import { CircleAlert, Hand } from "lucide-react";
import type { ReactNode } from "react";
import { Spinner } from "../common/Spinner";
import type { AppState } from "../state/store";
import { awaitsApproval } from "../timeline/notes";
import { useWords } from "../words/words";

export type SessionState = "running" | "waiting" | "answered" | "unanswered";

/** Holds only the sessions that have something to tell. */
export function sessionStates({ threads, unseen }: AppState): Record<string, SessionState> {
  const states: Record<string, SessionState> = {};
  for (const [session, status] of unseen) states[session] = status === "done" ? "answered" : "unanswered";
  for (const [session, { turns }] of threads) {
    const last = turns.at(-1);
    if (last?.status !== "running") continue;
    const waits = last.research?.phase === "awaiting_plan" || last.steps.some(awaitsApproval);
    states[session] = waits ? "waiting" : "running";
  }
  return states;
}

/** Each state has its own shape, as well as its colour. */
export function SessionStateMark({ state }: { state: SessionState }): ReactNode {
  const { t } = useWords();
  const label = t("session-state", { state });
  return (
    <span className="session-state" role="img" aria-label={label} title={label} data-state={state}>
      {state === "running" && <Spinner />}
      {state === "waiting" && <Hand />}
      {state === "unanswered" && <CircleAlert />}
    </span>
  );
}
