import { Info, ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Turn } from "../bindings/Turn";
import { handFocusUp } from "../common/handFocusUp";
import { useWords } from "../words/words";
import { CheckNotes } from "./CheckNotes";
import { CheckUnderWay } from "./CheckUnderWay";
import { Disclosure } from "./Disclosure";
import { countUnread, describeSummary, describeWork, isAllUnread } from "./progress";
import { ReadingOffers } from "./ReadingOffers";
import { SentenceList } from "./SentenceList";
import { StandingIcon } from "./StandingIcon";
import { isListed } from "./standing";
import { useWasJustRead } from "./useWasJustRead";

/** The lines under an answer. The first opens to every sentence that was checked. */
export function CheckSummary({ session, turn }: { session: string; turn: Turn }): ReactNode {
  const words = useWords();
  const { t } = words;
  const [open, setOpen] = useState(false);
  const wasJustRead = useWasJustRead(turn);
  const work = describeWork(turn, words);
  const summary = describeSummary(turn, words);
  const sentences = turn.sentences.filter(isListed);
  const unread = countUnread(turn);
  if (!work && !summary) return null;

  return (
    <div className="check-lines" tabIndex={-1}>
      {work && <CheckUnderWay turn={turn}>{work}</CheckUnderWay>}
      {!work && (
        <div ref={handFocusUp}>
          {sentences.length === 0 ? (
            <p className="check-line" data-testid="check-summary">
              <Info />
              {summary}
            </p>
          ) : (
            <Disclosure open={open} onChange={setOpen} testId="check-summary">
              {isAllUnread(turn) ? <StandingIcon standing="words_match" /> : <ListChecks />}
              {summary}
            </Disclosure>
          )}
          {open && (
            <div className="check-body">
              <SentenceList turn={turn.id} sentences={sentences} />
              <p className="check-caveat">{t("check-caveat")}</p>
            </div>
          )}
          {unread > 0 && !isAllUnread(turn) && (
            <p className="check-line" data-testid="check-unread">
              <StandingIcon standing="words_match" />
              {t("checked-unread", { unread })}
            </p>
          )}
          <CheckNotes turn={turn} />
          {turn.status === "done" && <ReadingOffers session={session} turn={turn} wasJustRead={wasJustRead} />}
        </div>
      )}
    </div>
  );
}
