import "./draft.css";
import { ListChecks, Unlink } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Turn } from "../bindings/Turn";
import { Disclosure } from "../check/Disclosure";
import { SentenceList } from "../check/SentenceList";
import { StandingIcon } from "../check/StandingIcon";
import { type ShownCheck, shownChecks } from "../check/shownChecks";
import { isListed, type Standing, standingOf } from "../check/standing";
import { useWords } from "../words/words";

const COUNTED: Standing[] = ["supported", "words_match", "partial", "unsupported", "conflict", "unchecked", "pending"];
const HIDDEN_AT_ZERO: Standing[] = ["words_match", "unchecked", "pending"];

/** What became of a draft's claims, and on request each one with its passage. */
export function DraftCounts({ turn }: { turn: Turn }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const sentences = shownChecks(turn).filter(isListed);
  const deadLinks = sentences.filter(({ flags }) => flags.includes("unopened_link")).length;
  const countOf = (standing: Standing): number => sentences.filter((check) => countedAs(check) === standing).length;
  if (sentences.length === 0) return null;

  return (
    <div className="draft-result">
      <ul className="draft-counts" data-testid="draft-counts">
        {COUNTED.map((standing) => {
          const count = countOf(standing);
          // Where nothing has read the draft, "0 found" would be a false alarm.
          const isOptional =
            HIDDEN_AT_ZERO.includes(standing) || (standing === "supported" && countOf("words_match") > 0);
          if (isOptional && count === 0) return null;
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

function countedAs(check: ShownCheck): Standing {
  const standing = standingOf(check);
  if (standing === "uncited") return "unsupported";
  if (standing !== "flagged" || !check.is_claim) return standing;
  return check.verdict === "supported" ? "supported" : "words_match";
}
