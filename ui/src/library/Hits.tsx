import { type ReactNode, useCallback } from "react";
import type { LibraryHit } from "../bindings/LibraryHit";
import type { LibraryView } from "../bindings/LibraryView";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { DocumentButton } from "./DocumentButton";

export function Hits({ query, revision }: { query: string; revision: LibraryView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const project = useAppState((state) => state.project);
  const request = useCallback(
    async () => ({ query, hits: await host.searchLibrary(query, project) }),
    [host, query, project, revision],
  );
  const { value, problem, isCurrent } = useReply(request);
  if (problem && isCurrent) return <ProblemCard problem={problem} offerFix={false} />;

  const isAnswered = value?.query === query;
  return (
    <section aria-busy={!isAnswered}>
      <p className="library-status" role="status">
        {isAnswered ? t("library-hits", { count: value.hits.length }) : <Spinner label={t("loading")} />}
      </p>
      <ul className="library-list">
        {value?.hits.map((hit) => (
          <Hit key={`${hit.document.id}-${hit.span.start}-${hit.span.end}`} hit={hit} />
        ))}
      </ul>
    </section>
  );
}

function Hit({ hit }: { hit: LibraryHit }): ReactNode {
  const spot = useWords().describeSpot(hit);
  return (
    <li>
      <DocumentButton document={hit.document.id} highlights={[hit.span]} testId="library-hit">
        <span className="hit-head">
          <span className="library-title truncate" title={hit.document.path}>
            {hit.document.title}
          </span>
          {spot && <span className="hit-spot truncate">{spot}</span>}
        </span>
        <span className="hit-passage">
          {hit.parts.map(({ text, highlighted }, index) =>
            highlighted ? <mark key={index}>{text}</mark> : index === 0 && hit.parts.length > 1 ? leadIn(text) : text,
          )}
        </span>
      </DocumentButton>
    </li>
  );
}

const LEAD_IN_CHARACTERS = 60;

/** Only a few lines of a passage show, and the first match must be among them. */
function leadIn(text: string): string {
  const characters = [...text];
  if (characters.length <= LEAD_IN_CHARACTERS) return text;
  const tail = characters.slice(-LEAD_IN_CHARACTERS).join("");
  return `…${tail.replace(/^\p{Script=Latin}*\s+/u, "")}`;
}
