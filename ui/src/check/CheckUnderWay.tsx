import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { handFocusUp } from "../common/handFocusUp";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
import { isRunning } from "../state/thread";
import { useWords } from "../words/words";

/** Stands in the summary's place, and is as high, while the answer is read or mended. */
export function CheckUnderWay({ turn, children }: { turn: Turn; children: ReactNode }): ReactNode {
  const { t } = useWords();
  const { stop } = useActions();
  // Stop ends all of a session's work, so here it would also end the answer to a later question.
  const canStop = useAppState((state) => turn.status === "running" || !isRunning(currentThread(state)));
  return (
    <p className="check-line" data-testid={turn.status === "running" ? "check-mending" : "check-reading"}>
      <Spinner />
      {children}
      {canStop && (
        <button
          type="button"
          ref={handFocusUp}
          className="link"
          aria-label={t("check-stop")}
          data-testid="stop-check"
          onClick={stop}
        >
          {t("stop")}
        </button>
      )}
    </p>
  );
}
