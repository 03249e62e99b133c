import "./ClaimCard.css";
import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { CitedCells } from "../check/CitedCells";
import { Pointed } from "../check/Pointed";
import { StandingIcon } from "../check/StandingIcon";
import type { ShownCheck } from "../check/shownChecks";
import {
  describeNotes,
  describeStanding,
  differingInClaim,
  differingInSource,
  isUncitedPassage,
  standingOf,
} from "../check/standing";
import { useWords, type Words } from "../words/words";

interface Props {
  check: ShownCheck;
  /** The sources that it cites and that exist. */
  cited: number[];
  /** The source whose passage is on screen. */
  shown: number | undefined;
  onShow(source: number): void;
  children?: ReactNode;
}

/** A sentence of the answer and what the check made of it, set above its passage. */
export function ClaimCard({ check, cited, shown, onShow, children }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const standing = standingOf(check);
  const compared = check.is_claim && !check.isPending && check.verdict !== "unchecked" && check.evidence.length > 0;
  const passage = check.evidence.find(({ source }) => source === shown);
  const spot = words.describeSpot(passage ?? {});
  const cells = passage?.cells ?? [];
  const notes = [...describeNotes(check, words), describeCorrection(check, words)].filter((note) => note !== null);
  const sources = [...new Set([...check.evidence.map(({ source }) => source), ...cited])];
  return (
    <section className="claim" aria-label={t("claim")} data-testid="claim" data-standing={standing}>
      <p className="claim-head">
        <StandingIcon standing={standing} />
        <strong>{describeStanding(check, words)}</strong>
        {compared && <span>{t(`method-${check.method}`)}</span>}
        {spot && <span className="claim-page">{spot}</span>}
      </p>
      <blockquote>
        <Pointed text={check.text} parts={differingInClaim(check)} />
      </blockquote>
      {notes.length > 0 && (
        <ul className="claim-notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {passage && isUncitedPassage(check, passage) && (
        <p className="muted" data-testid="closest-passage">
          {t("closest-passage")}
        </p>
      )}
      {!passage && shown !== undefined && check.is_claim && standing !== "from_picture" && (
        <p className="muted" data-testid="no-close-passage">
          {t("no-close-passage")}
        </p>
      )}
      {cells.length > 0 && (
        <p className="claim-cells">
          <Table2 />
          <span>
            <CitedCells cells={cells} differing={differingInSource(check)} />
          </span>
        </p>
      )}
      {sources.length > 1 && (
        <div className="chips">
          {sources.map((source) => (
            <button
              key={source}
              type="button"
              className="chip"
              aria-pressed={source === shown}
              onClick={() => onShow(source)}
            >
              {t("source-number", { number: source })}
            </button>
          ))}
        </div>
      )}
      {children}
    </section>
  );
}

function describeCorrection({ written, sources }: SentenceCheck, { t }: Words): string | null {
  if (written === null) return null;
  const brackets = (numbers: number[]): string => numbers.map((number) => `[${number}]`).join("");
  const now = brackets(sources);
  return written.length > 0
    ? t("citation-corrected", { written: brackets(written), now })
    : t("citation-added", { now });
}
