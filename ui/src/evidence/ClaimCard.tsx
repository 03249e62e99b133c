import "./ClaimCard.css";
import type { ReactNode } from "react";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import { Pointed } from "../check/Pointed";
import { StandingIcon } from "../check/StandingIcon";
import { describeFlags, describeStanding, differingInClaim, standingOf } from "../check/standing";
import { useWords, type Words } from "../words/words";

interface Props {
  check: SentenceCheck;
  /** The source whose passage is on screen. */
  shown: number | undefined;
  onShow(source: number): void;
}

/** A sentence of the answer and what the check made of it, set above its passage. */
export function ClaimCard({ check, shown, onShow }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const standing = standingOf(check);
  const compared = check.is_claim && check.verdict !== "unchecked" && check.evidence.length > 0;
  const spot = words.describeSpot(check.evidence.find(({ source }) => source === shown) ?? {});
  const heading = describeStanding(check, words);
  const notes = [...describeFlags(check, words), describeCorrection(check, words)].filter(
    (note) => note !== null && note !== heading,
  );
  return (
    <section className="claim" aria-label={t("claim")} data-testid="claim" data-standing={standing}>
      <p className="claim-head">
        <StandingIcon standing={standing} />
        <strong>{heading}</strong>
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
      {check.evidence.length > 1 && (
        <div className="chips">
          {check.evidence.map(({ source }) => (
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
