import { ArrowDown } from "lucide-react";
import type { ReactNode } from "react";
import { Boundary } from "../common/Boundary";
import { IconButton } from "../common/IconButton";
import { DraftWords } from "../draft/DraftWords";
import { useAppState } from "../state/context";
import { currentThread } from "../state/store";
import { isRunning } from "../state/thread";
import { useWords } from "../words/words";
import { TurnView } from "./TurnView";
import { useFollowScroll } from "./useFollowScroll";

export function Turns({ session }: { session: string }): ReactNode {
  const { t } = useWords();
  const turns = useAppState((state) => currentThread(state).turns);
  const running = useAppState((state) => isRunning(currentThread(state)));
  const last = turns.at(-1);
  const { scroller, content, away, follow } = useFollowScroll(last?.id, running);
  return (
    <div className="turns">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <section className="scroller" ref={scroller} tabIndex={0} aria-label={t("conversation")}>
        <div className="column" ref={content}>
          {turns.map((turn) => (
            <Boundary key={turn.id}>
              <DraftWords isDraft={turn.job === "check_draft"}>
                <TurnView session={session} turn={turn} last={turn === last} />
              </DraftWords>
            </Boundary>
          ))}
        </div>
      </section>
      {away && <IconButton icon={ArrowDown} className="to-latest floating" label={t("to-latest")} onClick={follow} />}
      <p className="visually-hidden" role="status">
        {running && t("working")}
        {last?.status === "done" && t("answer-ready")}
      </p>
    </div>
  );
}
