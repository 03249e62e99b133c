import "./SourceList.css";
import type { ReactNode } from "react";
import type { Excerpt } from "../bindings/Excerpt";
import type { Source } from "../bindings/Source";
import { siteOf } from "../common/names";
import { useActions } from "../state/context";
import { useSource } from "../state/useSource";
import { useWords } from "../words/words";

export function SourceList({ excerpts }: { excerpts: Excerpt[] }): ReactNode {
  return (
    <ul className="source-list">
      {excerpts.map((excerpt, index) => (
        <SourceRow key={index} excerpt={excerpt} />
      ))}
    </ul>
  );
}

function SourceRow({ excerpt }: { excerpt: Excerpt }): ReactNode {
  const { openEvidence } = useActions();
  const source = useSource(excerpt.source);
  if (!source) return null;
  return (
    <li>
      <button
        type="button"
        className="source-row"
        title={source.title}
        data-testid="source"
        onClick={(event) => openEvidence(excerpt, event.currentTarget)}
      >
        <span className="source-number">{source.id}</span>
        <span className="truncate">{source.title}</span>
        <SourceOrigin source={source} />
      </button>
    </li>
  );
}

/** The site, and the kind of anything that is not simply a page. */
export function SourceOrigin({ source: { url, kind } }: { source: Source }): ReactNode {
  const { t } = useWords();
  const parts = [siteOf(url), kind !== "page" && t("source-kind", { kind })];
  return <span className="source-origin truncate">{parts.filter(Boolean).join(" · ")}</span>;
}
