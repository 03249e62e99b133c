import { type ReactNode, useRef } from "react";
import type { Source } from "../bindings/Source";
import { useActions } from "../state/context";
import type { Claim } from "../state/store";
import { useIsShowing } from "../state/useIsShowing";
import { useWords } from "../words/words";
import { Passage } from "./Passage";
import { StandingIcon } from "./StandingIcon";
import type { ShownCheck } from "./shownChecks";
import {
  describeNotes,
  describeStanding,
  differingInSource,
  evidenceOf,
  isUncitedPassage,
  passageOf,
  standingOf,
} from "./standing";

interface Props {
  turn: number;
  sentences: ShownCheck[];
  /** The source that each sentence opens, if not that of its closest passage. */
  source?: Source;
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

function SentenceRow({ claim, source }: { claim: Claim; source: Source | undefined }): ReactNode {
  const words = useWords();
  const { openEvidence } = useActions();
  const button = useRef<HTMLButtonElement>(null);
  const showing = useIsShowing(button);
  const { check } = claim;
  const wholeSource = source ? { source: source.id, snapshot: source.snapshot, spans: [] } : null;
  return (
    <button
      type="button"
      ref={button}
      className="sentence-row"
      aria-expanded={showing}
      data-testid="checked-sentence"
      data-standing={standingOf(check)}
      onClick={(event) => openEvidence(passageOf(check, source?.id) ?? wholeSource, event.currentTarget, claim)}
    >
      <StandingIcon standing={standingOf(check)} />
      <span className="sentence-row-text">{check.text}</span>
      <span className="sentence-row-verdict">{describeStanding(check, words)}</span>
    </button>
  );
}

function Grounds({ check }: { check: ShownCheck }): ReactNode {
  const words = useWords();
  const evidence = evidenceOf(check);
  // The row above has said that the words match, and most sentences of a draft would repeat it.
  const notes = describeNotes(check, words).filter((note) => note !== words.t("flag-words_match"));
  return (
    <div className="sentence-grounds" data-standing={standingOf(check)}>
      {evidence && (
        <Passage
          evidence={evidence}
          differing={differingInSource(check)}
          isUncited={isUncitedPassage(check, evidence)}
        />
      )}
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
