import "./Citation.css";
import * as HoverCard from "@radix-ui/react-hover-card";
import { type MouseEvent, type ReactNode, useId, useRef, useState } from "react";
import type { Evidence } from "../bindings/Evidence";
import { CitedCells } from "../check/CitedCells";
import { useClaim } from "../check/context";
import { DoiLink } from "../common/DoiLink";
import { SourceOrigin } from "../evidence/SourceList";
import { Retracted } from "../library/Retracted";
import { useActions } from "../state/context";
import type { Claim } from "../state/store";
import { useIsShowing } from "../state/useIsShowing";
import { useSource } from "../state/useSource";
import { useWords } from "../words/words";
import { type Grounds, targetOf } from "./citations";

export function Citation({ number, sentence }: { number: number; sentence: number | undefined }): ReactNode {
  const claim = useClaim(sentence);
  return <Chip number={number} grounds={claim?.check} claim={claim} />;
}

/** A citation outside an answer. It leads to its source's passage among `evidence`, if that has one. */
export function SourceChip({ number, evidence }: { number: number; evidence: Evidence[] }): ReactNode {
  return <Chip number={number} grounds={{ evidence, flags: [], differences: [] }} claim={null} />;
}

interface Props {
  number: number;
  grounds: Grounds | undefined;
  claim: Claim | null;
}

function Chip({ number, grounds, claim }: Props): ReactNode {
  const { t, describeSpot } = useWords();
  const { openEvidence } = useActions();
  const source = useSource(number);
  const target = targetOf(source, grounds);
  const chip = useRef<HTMLButtonElement>(null);
  const showing = useIsShowing(chip);
  const [previewing, setPreviewing] = useState(false);
  const previewId = useId();

  if (!source || !target) {
    const label = t("citation-missing", { number });
    return (
      <span className="citation-anchor">
        <span className="citation-missing" role="img" aria-label={label} title={label} data-testid="missing-citation">
          {number}?
        </span>
      </span>
    );
  }

  const { passage, cells, page, place, ...excerpt } = target;
  const spot = describeSpot({ page, place });
  const { title } = source;
  // A quick click beats the delay, and the preview would then open over evidence that is already showing.
  const preview = (wanted: boolean): void => setPreviewing(wanted && !showing);

  function open(event: MouseEvent<HTMLElement>): void {
    setPreviewing(false);
    openEvidence(excerpt, event.currentTarget, claim);
  }

  return (
    <HoverCard.Root open={previewing} onOpenChange={preview} openDelay={200} closeDelay={100}>
      <span className="citation-anchor">
        <HoverCard.Trigger asChild>
          <button
            type="button"
            ref={chip}
            className="citation"
            aria-label={spot ? t("citation-on-page", { number, title, page: spot }) : t("citation", { number, title })}
            aria-describedby={previewing ? previewId : undefined}
            aria-expanded={showing}
            data-testid="citation"
            data-source={number}
            onClick={open}
          >
            {number}
          </button>
        </HoverCard.Trigger>
        <Retracted work={source.work} />
      </span>
      <HoverCard.Portal>
        <HoverCard.Content id={previewId} className="preview floating" sideOffset={6} collisionPadding={12}>
          <p className="preview-title">{title}</p>
          <SourceOrigin source={source} spots={[target]} />
          {source.doi && <DoiLink doi={source.doi} />}
          {passage && <blockquote>{cells.length > 0 ? <CitedCells cells={cells} /> : passage}</blockquote>}
          {!passage && claim?.check.is_claim && <p className="preview-note">{t("no-close-passage")}</p>}
        </HoverCard.Content>
      </HoverCard.Portal>
    </HoverCard.Root>
  );
}
