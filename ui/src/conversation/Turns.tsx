import { ArrowDown } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { IconButton } from "../common/IconButton";
import { useAppState } from "../state/context";
import { currentThread, gridTurnOf } from "../state/selectors";
import { documentsOf, originalOf } from "../state/versions";
import { useWords } from "../words/words";
import { Announcements } from "./Announcements";
import { TurnView } from "./TurnView";
import { useArrival } from "./useArrival";
import { useFirstDrawn } from "./useFirstDrawn";
import { useFollowScroll } from "./useFollowScroll";

/** With more turns than this, those that are out of view are not laid out. */
const MANY_TURNS = 12;

export function Turns({ session }: { session: string }): ReactNode {
  const { t } = useWords();
  const recorded = useAppState((state) => currentThread(state).turns);
  const wanted = useAppState((state) => state.shownVersion ?? state.arrival?.turn);
  const turns = useMemo(() => {
    const latest = gridTurnOf(recorded);
    return documentsOf(recorded, wanted).filter(({ id, job }) => job !== "grid" || id === latest?.id);
  }, [recorded, wanted]);
  const running = turns.at(-1)?.status === "running";
  const last = turns.at(-1);
  const isComplete = useAppState((state) => currentThread(state).complete);
  const arrival = useAppState((state) => state.arrival);
  const first = useFirstDrawn(turns.length, isComplete);
  const drawn = turns.filter(({ id }, index) => index >= first || id === arrival?.turn);
  const { scroller, content, away, follow } = useFollowScroll(last && originalOf(last), running, arrival);
  useArrival(content, drawn.some(({ id }) => id === arrival?.turn) ? arrival : null);
  return (
    <div className="turns">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <section className="scroller turn-scroller" ref={scroller} tabIndex={0} aria-label={t("conversation")}>
        <div className="column" ref={content} data-many={turns.length > MANY_TURNS}>
          {/* The versions of a turn follow the same one, and so share a key and an element. */}
          {drawn.map((turn) => (
            <TurnView key={turn.previous ?? "first"} session={session} turn={turn} last={turn === last} />
          ))}
        </div>
      </section>
      {away && <IconButton icon={ArrowDown} className="to-latest floating" label={t("to-latest")} onClick={follow} />}
      <Announcements turn={last} />
    </div>
  );
}
