import { Info, ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Activity } from "../bindings/Activity";
import type { Turn } from "../bindings/Turn";
import { useWords } from "../words/words";
import { Disclosure } from "./Disclosure";
import { SentenceList } from "./SentenceList";
import { isMarked } from "./standing";

/** The one line under an answer, which opens to every sentence that was checked. */
export function CheckSummary({ turn, summary }: { turn: Turn; summary: Activity }): ReactNode {
  const { t, describeActivity } = useWords();
  const [open, setOpen] = useState(false);
  const sentences = turn.sentences.filter((check) => check.is_claim || isMarked(check));

  if (sentences.length === 0) {
    return (
      <p className="check-line" data-testid="check-summary">
        <Info />
        {describeActivity(summary)}
      </p>
    );
  }
  return (
    <div>
      <Disclosure open={open} onChange={setOpen} testId="check-summary">
        <ListChecks />
        {describeActivity(summary)}
      </Disclosure>
      {open && (
        <div className="check-body">
          <SentenceList turn={turn.id} sentences={sentences} />
          <p className="check-caveat">{t("check-caveat")}</p>
        </div>
      )}
    </div>
  );
}
