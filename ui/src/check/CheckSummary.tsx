import { ChevronRight, Info, ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Activity } from "../bindings/Activity";
import type { Turn } from "../bindings/Turn";
import { useWords } from "../words/words";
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
      <button
        type="button"
        className="check-line"
        aria-expanded={open}
        data-testid="check-summary"
        onClick={() => setOpen(!open)}
      >
        <ListChecks />
        {describeActivity(summary)}
        <ChevronRight className="chevron" />
      </button>
      {open && (
        <div className="check-body">
          <SentenceList turn={turn.id} sentences={sentences} />
          <p className="check-caveat">{t("check-caveat")}</p>
        </div>
      )}
    </div>
  );
}
