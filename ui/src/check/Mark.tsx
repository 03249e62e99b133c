import { type ReactNode, useRef } from "react";
import { useActions, useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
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
  // A picture with no text has no passage, and is what the reader wants to see.
  const picture = useAppState((state) =>
    currentThread(state).sources.find((source) => source.picture && check.sources.includes(source.id)),
  );
  const target = passageOf(check) ?? (picture ? { source: picture.id, snapshot: picture.snapshot, spans: [] } : null);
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
        onClick={(event) => openEvidence(target, event.currentTarget, claim)}
      >
        <StandingIcon standing={standingOf(check)} />
      </button>
    </span>
  );
}
