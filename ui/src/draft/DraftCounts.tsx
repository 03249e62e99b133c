import "./draft.css";
import { ListChecks, Unlink } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { Turn } from "../bindings/Turn";
import { Disclosure } from "../check/Disclosure";
import { SentenceList } from "../check/SentenceList";
import { StandingIcon } from "../check/StandingIcon";
import { isMarked, type Standing, standingOf } from "../check/standing";
import { useWords } from "../words/words";

const COUNTED: Standing[] = ["supported", "partial", "unsupported", "conflict", "unchecked"];

/** What became of a draft's claims, and on request each one with its passage. */
export function DraftCounts({ turn }: { turn: Turn }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const sentences = turn.sentences.filter((check) => check.is_claim || isMarked(check));
  const deadLinks = sentences.filter(({ flags }) => flags.includes("unopened_link")).length;
  if (sentences.length === 0) return null;

  return (
    <div className="draft-result">
      <ul className="draft-counts" data-testid="draft-counts">
        {COUNTED.map((standing) => {
          const count = sentences.filter((check) => countedAs(check) === standing).length;
          if (standing === "unchecked" && count === 0) return null;
          return (
            <li key={standing} data-standing={standing} data-count={count}>
              <StandingIcon standing={standing} />
              <strong>{count}</strong> {t("draft-count", { standing })}
            </li>
          );
        })}
        {deadLinks > 0 && (
          <li data-standing="flagged" data-count={deadLinks}>
            <Unlink className="standing-icon" />
            <strong>{deadLinks}</strong> {t("draft-count-unopened")}
          </li>
        )}
      </ul>
      <Disclosure open={open} onChange={setOpen} testId="draft-claims">
        <ListChecks />
        {t("draft-claims")}
      </Disclosure>
      {open && (
        <div className="check-body">
          <SentenceList turn={turn.id} sentences={sentences} showsPassages />
          <p className="check-caveat">{t("check-caveat")}</p>
        </div>
      )}
    </div>
  );
}

function countedAs(check: SentenceCheck): Standing {
  const standing = standingOf(check);
  if (standing === "uncited") return "unsupported";
  return standing === "flagged" && check.is_claim ? "supported" : standing;
}
