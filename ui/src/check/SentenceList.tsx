import { type ReactNode, useRef } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { useActions } from "../state/context";
import type { Claim } from "../state/store";
import { useIsShowing } from "../state/useIsShowing";
import { useWords } from "../words/words";
import { StandingIcon } from "./StandingIcon";
import { describeStanding, passageOf, standingOf } from "./standing";

interface Props {
  turn: number;
  sentences: SentenceCheck[];
  /** The source whose passage each sentence opens, if not its closest. */
  source?: number;
}

export function SentenceList({ turn, sentences, source }: Props): ReactNode {
  return (
    <ul className="sentence-list">
      {sentences.map((check) => (
        <SentenceRow key={check.index} claim={{ turn, check }} source={source} />
      ))}
    </ul>
  );
}

function SentenceRow({ claim, source }: { claim: Claim; source: number | undefined }): ReactNode {
  const words = useWords();
  const { openEvidence } = useActions();
  const button = useRef<HTMLButtonElement>(null);
  const showing = useIsShowing(button);
  const { check } = claim;
  return (
    <li>
      <button
        type="button"
        ref={button}
        className="sentence-row"
        aria-expanded={showing}
        data-testid="checked-sentence"
        data-standing={standingOf(check)}
        onClick={(event) => openEvidence(passageOf(check, source), event.currentTarget, claim)}
      >
        <StandingIcon standing={standingOf(check)} />
        <span className="sentence-row-text">{check.text}</span>
        <span className="sentence-row-verdict">{describeStanding(check, words)}</span>
      </button>
    </li>
  );
}
