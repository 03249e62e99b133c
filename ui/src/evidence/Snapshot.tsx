import { ArrowUpRight, Info, Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CitedCell } from "../bindings/CitedCell";
import type { Excerpt } from "../bindings/Excerpt";
import type { SnapshotView } from "../bindings/SnapshotView";
import type { TextOf } from "../bindings/TextOf";
import { Disclosure } from "../check/Disclosure";
import { DoiLink } from "../common/DoiLink";
import { ExternalLink } from "../common/ExternalLink";
import { dayOf } from "../common/names";
import { PictureView } from "../exhibits/PictureView";
import { Retracted } from "../library/Retracted";
import { SaveSource } from "../projects/SaveSource";
import { useSource } from "../state/useSource";
import { NamedTable } from "../tables/NamedTable";
import { useWords } from "../words/words";
import { Reader } from "./Reader";

interface Props {
  session: string;
  excerpt: Excerpt;
  view: SnapshotView;
  /** The cells that are highlighted, if the passage is in a table. */
  cells: CitedCell[];
  /** Words to point out in the highlighted passages. */
  differing: string[];
}

export function Snapshot({ session, excerpt, view, cells, differing }: Props): ReactNode {
  const { t, dateTime } = useWords();
  const { source, taken, hash, parts, original } = view;
  // Another of its snapshots may be the one that knows of a retraction.
  const work = useSource(source.id)?.work;
  const [wantsGrid, setWantsGrid] = useState(false);
  const of: TextOf = { type: "snapshot", session, snapshot: excerpt.snapshot };

  return (
    <>
      <div className="snapshot-head">
        <h2 title={source.title}>{source.title}</h2>
        <Retracted work={work} />
        {source.url && (
          <ExternalLink url={source.url}>
            <span className="truncate">{source.url}</span>
            <ArrowUpRight />
          </ExternalLink>
        )}
        {source.doi && <DoiLink doi={source.doi} />}
        <p className="snapshot-dates">
          <span title={t("snapshot-hash", { hash })}>{t("snapshot-taken", { time: dateTime(taken) })}</span>
          {source.author && (
            <span className="truncate" title={source.author}>
              {t("snapshot-author", { author: source.author })}
            </span>
          )}
          {source.published && (
            <span className="truncate">{t("snapshot-published", { date: dayOf(source.published) })}</span>
          )}
        </p>
        {source.url && source.kind !== "document" && source.kind !== "computation" && (
          <SaveSource key={source.id} session={session} source={source.id} />
        )}
        {source.kind === "snippet" && (
          <p className="snapshot-snippet">
            <Info />
            {t("snippet-warning")}
          </p>
        )}
      </div>
      {/* The grid would push the cited cells out of sight, so it waits to be asked for. */}
      {source.kind === "table" && cells.length > 0 && (
        <Disclosure open={wantsGrid} onChange={setWantsGrid} testId="whole-table" className="snapshot-fold">
          <Table2 />
          {t("whole-table")}
        </Disclosure>
      )}
      {source.kind === "table" && (cells.length === 0 || wantsGrid) && (
        <div className="snapshot-table">
          <NamedTable name={source.title} size="compact" />
        </div>
      )}
      {source.picture && (
        <div className="snapshot-picture">
          <PictureView id={source.picture} title={source.title} alt={source.title} testId="source-picture" />
          <p className="muted">{parts.some(({ text }) => text) ? t("picture-text") : t("picture-no-text")}</p>
        </div>
      )}
      <Reader
        of={of}
        highlights={excerpt.spans}
        parts={parts}
        original={original}
        kind={source.kind}
        cells={cells}
        differing={differing}
      />
    </>
  );
}
