import "./report.css";
import { memo, type ReactNode, useEffect, useMemo, useRef } from "react";
import { Answer } from "../answer/Answer";
import { citedExcerpts } from "../answer/citations";
import { SentenceView } from "../answer/Sentence";
import type { Research } from "../bindings/Research";
import type { Turn } from "../bindings/Turn";
import { CheckSummary } from "../check/CheckSummary";
import { ChecksContext } from "../check/context";
import { shownChecks } from "../check/shownChecks";
import { Coverage } from "../conversation/Coverage";
import { SourceList } from "../evidence/SourceList";
import { Exhibits } from "../exhibits/Exhibits";
import { placedCharts } from "../exhibits/placedCharts";
import { FileRow } from "../files/FileList";
import { LateInstructions } from "../revision/LateInstructions";
import { RevisionStatus } from "../revision/RevisionStatus";
import { VersionBar } from "../revision/VersionBar";
import { useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
import { ResultTables } from "../tables/NamedTable";
import { useWords } from "../words/words";
import { CutShort } from "./CutShort";
import { Findings } from "./Findings";
import { Outline } from "./Outline";
import { useOutline } from "./useOutline";

/** A question longer than this is set smaller. */
const TITLE_CHARACTERS = 140;

interface Props {
  session: string;
  turn: Turn;
  research: Research;
}

/** A report by itself, in the conversation's place. */
export function ReportView({ session, turn, research }: Props): ReactNode {
  const { t } = useWords();
  const scroller = useRef<HTMLElement>(null);
  const outline = useOutline(scroller, turn.blocks);

  useEffect(() => {
    // A report can open by itself, and must not take the keys from someone who is typing.
    if (document.activeElement === document.body) scroller.current?.focus();
  }, []);

  return (
    <div className="turns report" data-testid="report-view">
      <Outline {...outline} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <section className="scroller" ref={scroller} tabIndex={0} aria-label={t("report")}>
        <Report session={session} turn={turn} research={research} />
      </section>
    </div>
  );
}

const Report = memo(function Report({ session, turn, research }: Props): ReactNode {
  const { t, dateTime } = useWords();
  const sources = useAppState((state) => currentThread(state).sources);
  const cited = useMemo(() => citedExcerpts(turn, sources), [turn, sources]);
  const { findings, report } = research;
  const [first] = turn.blocks;
  // A report that has a title of its own shows the question under it.
  const title = first?.type === "heading" && first.level === 1 ? first : null;
  const blocks = useMemo(() => turn.blocks.slice(title ? 1 : 0), [turn.blocks, title]);
  const checks = useMemo(() => ({ turn: turn.id, sentences: shownChecks(turn) }), [turn]);
  const charts = placedCharts(turn);
  return (
    <article className="column report-text">
      <header>
        <h1 data-long={!title && turn.question.length > TITLE_CHARACTERS}>
          <ChecksContext value={checks}>{title ? <SentenceView sentence={title} /> : turn.question}</ChecksContext>
        </h1>
        {title && <p className="report-question">{turn.question}</p>}
        <p className="muted">
          {[dateTime(turn.asked), t("recap-sources", { count: cited.length }), turn.model].filter(Boolean).join(" · ")}
        </p>
        {report && (
          <ul className="file-list" data-testid="report-file">
            <FileRow path={report} label={t("report-saved", { path: report })} />
          </ul>
        )}
        <CutShort limit={research.cut_short} />
        <LateInstructions turn={turn} />
        <VersionBar session={session} turn={turn} />
      </header>
      <Answer blocks={blocks} {...checks} isRevisable after={(block) => charts(block + (title ? 1 : 0))} />
      <Exhibits turn={turn} />
      <ResultTables turn={turn} />
      <Coverage turn={turn} />
      <CheckSummary session={session} turn={turn} />
      {findings.length > 0 && (
        <section>
          <h2 className="report-heading">{t("findings")}</h2>
          <Findings findings={findings} />
        </section>
      )}
      {cited.length > 0 && (
        <section>
          <h2 className="report-heading">{t("export-references")}</h2>
          <SourceList excerpts={cited} turn={turn} />
        </section>
      )}
      <RevisionStatus session={session} turn={turn} />
    </article>
  );
});
