import "./SourceList.css";
import { type ReactNode, useState } from "react";
import { targetOf } from "../answer/citations";
import type { Excerpt } from "../bindings/Excerpt";
import type { Source } from "../bindings/Source";
import type { Turn } from "../bindings/Turn";
import { Disclosure } from "../check/Disclosure";
import { SentenceList } from "../check/SentenceList";
import { shownChecks } from "../check/shownChecks";
import { DoiLink } from "../common/DoiLink";
import { dayOf, siteOf } from "../common/names";
import { Retracted } from "../library/Retracted";
import { useActions } from "../state/context";
import { useSource } from "../state/useSource";
import { type Spot, useWords } from "../words/words";

/** With a turn, each source also lists the sentences of its answer that cite it. */
export function SourceList({ excerpts, turn }: { excerpts: Excerpt[]; turn?: Turn }): ReactNode {
  return (
    <ul className="source-list">
      {excerpts.map((excerpt, index) => (
        <SourceRow key={index} excerpt={excerpt} turn={turn} />
      ))}
    </ul>
  );
}

function SourceRow({ excerpt, turn }: { excerpt: Excerpt; turn: Turn | undefined }): ReactNode {
  const { t } = useWords();
  const { openEvidence } = useActions();
  const source = useSource(excerpt.source);
  const [open, setOpen] = useState(false);
  if (!source) return null;
  const checks = turn ? shownChecks(turn) : [];
  const citing = checks.filter((check) => check.sources.includes(source.id) && targetOf(source, check));
  // The nearest passage to a sentence that was not found is no place to send a reader.
  const spots = citing
    .flatMap(({ verdict, evidence }) => (verdict === "unsupported" ? [] : evidence))
    .filter((entry) => entry.source === source.id)
    .sort((a, b) => a.span.start - b.span.start);
  return (
    <li>
      <div className="source-line">
        <button
          type="button"
          className="source-row"
          title={source.title}
          data-testid="source"
          onClick={(event) => openEvidence(excerpt, event.currentTarget)}
        >
          <span className="source-number">{source.id}</span>
          <span className="source-name">
            <span className="truncate">{source.title}</span>
            <SourceOrigin source={source} spots={spots} />
          </span>
        </button>
        {source.doi && <DoiLink doi={source.doi} isBrief />}
        {citing.length > 0 && (
          <Disclosure open={open} onChange={setOpen} testId="cited-by" className="source-citing">
            {t("cited-by", { count: citing.length })}
          </Disclosure>
        )}
      </div>
      {turn && open && (
        <div className="check-body source-sentences">
          <SentenceList turn={turn.id} sentences={citing} source={source} />
        </div>
      )}
    </li>
  );
}

/** The site, the date of publication, the kind of anything that is not simply a web page, and its passages' places. */
export function SourceOrigin({ source, spots }: { source: Source; spots: Spot[] }): ReactNode {
  const { url, kind, published } = source;
  const { t, describeSpot } = useWords();
  const parts = [
    siteOf(url),
    published && dayOf(published),
    kind !== "page" && t("source-kind", { kind }),
    ...new Set(spots.map(describeSpot)),
  ];
  return (
    <span className="source-origin truncate">
      <Retracted work={source.work} />
      {parts.filter(Boolean).join(" · ")}
    </span>
  );
}
