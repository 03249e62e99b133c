import { type ReactNode, useRef } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { useActions } from "../state/context";
import type { Claim } from "../state/store";
import { useIsShowing } from "../state/useIsShowing";
import { useWords } from "../words/words";
import { Passage } from "./Passage";
import { StandingIcon } from "./StandingIcon";
import { describeFlags, describeStanding, differingInSource, evidenceOf, passageOf, standingOf } from "./standing";

interface Props {
  turn: number;
  sentences: SentenceCheck[];
  /** The source whose passage each sentence opens, if not its closest. */
  source?: number;
  /** Sets each sentence's passage and notes under it. */
  showsPassages?: boolean;
}

export function SentenceList({ turn, sentences, source, showsPassages = false }: Props): ReactNode {
  return (
    <ul className="sentence-list">
      {sentences.map((check) => (
        <li key={check.index}>
          <SentenceRow claim={{ turn, check }} source={source} />
          {showsPassages && <Grounds check={check} />}
        </li>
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
  );
}

function Grounds({ check }: { check: SentenceCheck }): ReactNode {
  const words = useWords();
  const evidence = evidenceOf(check);
  const notes = describeFlags(check, words).filter((note) => note !== describeStanding(check, words));
  return (
    <div className="sentence-grounds" data-standing={standingOf(check)}>
      {evidence && <Passage evidence={evidence} differing={differingInSource(check)} />}
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
