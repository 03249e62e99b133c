import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { handFocusUp } from "../common/handFocusUp";
import { ProblemCard } from "../common/ProblemCard";
import { bytesLeft, progressOf, stateOf } from "../settings/downloads";
import { NO_MODEL } from "../settings/entries";
import { SetupProgress } from "../settings/SetupProgress";
import { useSetup } from "../settings/useSetup";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { countUnread, readingFailures } from "./progress";

interface Props {
  session: string;
  turn: Turn;
  wasJustRead: boolean;
}

/** The ways to have an answer's unread sentences read: at once, or after the local checker is installed. */
export function ReadingOffers({ session, turn, wasJustRead }: Props): ReactNode {
  const { t, size } = useWords();
  const host = useHost();
  const { setUpChecker, report } = useActions();
  const view = useAppState((state) => state.settings);
  const { task, problem } = useSetup("checker");
  const wasAskedHere = useAppState(({ checkerAskedAt: at }) => at?.session === session && at.turn === turn.id);
  const hasFailed = readingFailures(turn).length > 0;
  if (!view || (countUnread(turn) === 0 && !hasFailed)) return null;

  const { check, model } = view.settings;
  const checker = stateOf(progressOf(view, "checker"));
  const offersChecker = checker !== "installed";
  const hasReader = checker === "installed" || (check.judge && (check.model ?? model) !== NO_MODEL);
  const offersReading = hasReader && (hasFailed || !wasJustRead);
  const toGet = { size: size(bytesLeft(progressOf(view, "checker"))) };
  if (!offersChecker && !offersReading) return null;

  function read(): void {
    host.readTurn(session, turn.id).catch(report);
  }

  async function installAndRead(): Promise<void> {
    if (await setUpChecker({ session, turn: turn.id })) read();
  }

  return (
    <div className="check-offers" ref={handFocusUp}>
      {offersChecker && view.has_old_checker && <p data-testid="old-checker">{t("checker-old")}</p>}
      {task === "installing" ? (
        <div key="progress" ref={handFocusUp}>
          <SetupProgress part="checker" takesFocus={false} />
        </div>
      ) : (
        <div key="buttons" className="check-buttons" ref={handFocusUp}>
          {offersReading && (
            <button type="button" className="link" data-testid="read-turn" onClick={read}>
              {t("check-read-now")}
            </button>
          )}
          {offersChecker && (
            <button type="button" className="link" data-testid="install-checker" onClick={installAndRead}>
              {checker === "partial" ? t("checker-resume", toGet) : t("checker-install", toGet)}
            </button>
          )}
        </div>
      )}
      {offersChecker && wasAskedHere && problem && <ProblemCard problem={problem} />}
    </div>
  );
}
