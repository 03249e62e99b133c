import { type ReactNode, useRef } from "react";
import { useActions } from "../state/context";
import type { Claim } from "../state/store";
import { useIsShowing } from "../state/useIsShowing";
import { useWords } from "../words/words";
import { spellMark } from "./copyMarks";
import { StandingIcon } from "./StandingIcon";
import { describeFlags, describeStanding, passageOf, standingOf } from "./standing";

/** The sign after a sentence that did not pass. It opens the reason. */
export function Mark({ claim }: { claim: Claim }): ReactNode {
  const words = useWords();
  const { openEvidence } = useActions();
  const button = useRef<HTMLButtonElement>(null);
  const showing = useIsShowing(button);
  const { check } = claim;
  const label = [...new Set([describeStanding(check, words), ...describeFlags(check, words)])].join("\n");
  return (
    <span className="mark-anchor" data-copied={spellMark(check, words)}>
      <button
        type="button"
        ref={button}
        className="mark"
        title={label}
        aria-label={label}
        aria-expanded={showing}
        data-testid="mark"
        data-verdict={check.verdict}
        data-standing={standingOf(check)}
        onClick={(event) => openEvidence(passageOf(check), event.currentTarget, claim)}
      >
        <StandingIcon standing={standingOf(check)} />
      </button>
    </span>
  );
}
