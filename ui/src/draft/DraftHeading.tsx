import "./draft.css";
import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { useWords } from "../words/words";

const OPENING_CHARACTERS = 80;

/** The question may be the whole draft, which the answer repeats. */
export function DraftHeading({ turn }: { turn: Turn }): ReactNode {
  const { t, dateTime } = useWords();
  const [firstLine = ""] = turn.question.replace(/^[#\s]+/, "").split("\n", 1);
  const letters = [...firstLine];
  const opening = letters.length > OPENING_CHARACTERS ? `${letters.slice(0, OPENING_CHARACTERS).join("")}…` : firstLine;
  return (
    <h2 className="question draft-heading" title={dateTime(turn.asked)} data-testid="draft-heading">
      {t("draft-title")} <span className="truncate">{opening}</span>
    </h2>
  );
}
