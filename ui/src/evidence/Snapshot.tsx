import { ArrowUpRight, ChevronDown, ChevronUp, Info } from "lucide-react";
import { Fragment, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { SnapshotView } from "../bindings/SnapshotView";
import { Pointed } from "../check/Pointed";
import { ExternalLink } from "../common/ExternalLink";
import { IconButton } from "../common/IconButton";
import { dayOf } from "../common/names";
import { NamedTable } from "../tables/NamedTable";
import { useWords } from "../words/words";

interface Props {
  view: SnapshotView;
  /** Words to point out in the highlighted passages. */
  differing: string[];
}

export function Snapshot({ view: { source, taken, hash, parts }, differing }: Props): ReactNode {
  const { t, dateTime } = useWords();
  const text = useRef<HTMLElement>(null);
  const [position, setPosition] = useState(0);
  // A passage that runs over the end of a page comes in two parts.
  const begins = parts.map(({ highlighted, page }, index) => highlighted && !(page && parts[index - 1]?.highlighted));
  const passages = begins.filter(Boolean).length;
  const move = (offset: number): void => setPosition((position + offset + passages) % passages);

  useLayoutEffect(() => {
    const scroller = text.current;
    const mark = scroller?.querySelectorAll<HTMLElement>("mark[data-begins=true]")[position];
    // By its start, since a passage can be taller than the pane.
    if (scroller && mark) scroller.scrollTop = mark.offsetTop - scroller.clientHeight / 4;
  }, [position]);

  // The pane has the focus while the text loads. Handing it on lets the arrow keys scroll.
  useLayoutEffect(() => {
    if (document.activeElement === text.current?.parentElement) text.current?.focus({ preventScroll: true });
  }, []);

  return (
    <>
      <div className="snapshot-head">
        <h2>{source.title}</h2>
        {source.url && (
          <ExternalLink url={source.url}>
            <span className="truncate">{source.url}</span>
            <ArrowUpRight />
          </ExternalLink>
        )}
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
        {source.kind === "snippet" && (
          <p className="snapshot-snippet">
            <Info />
            {t("snippet-warning")}
          </p>
        )}
      </div>
      {source.kind === "table" && (
        <div className="snapshot-table">
          <NamedTable name={source.title} size="compact" />
        </div>
      )}
      <section
        className="snapshot-text"
        ref={text}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus.
        tabIndex={0}
        aria-label={t("snapshot-text")}
        data-kind={source.kind}
      >
        {parts.map((part, index) => (
          <Fragment key={index}>
            {part.page && (
              <span className="snapshot-page" data-testid="page-rule">
                {t("page-number", { page: part.page })}
              </span>
            )}
            {part.highlighted ? (
              <mark data-testid="passage" data-begins={begins[index]}>
                <Pointed text={part.text} parts={differing} />
              </mark>
            ) : (
              part.text
            )}
          </Fragment>
        ))}
      </section>
      {passages > 1 && (
        <div className="snapshot-passages">
          <span role="status">{t("passage-position", { position: position + 1, count: passages })}</span>
          <IconButton icon={ChevronUp} label={t("previous-passage")} onClick={() => move(-1)} />
          <IconButton icon={ChevronDown} label={t("next-passage")} onClick={() => move(1)} />
        </div>
      )}
    </>
  );
}
