import "./report.css";
import { memo, type ReactNode, useEffect, useMemo, useRef } from "react";
import { Answer } from "../answer/Answer";
import { citedExcerpts } from "../answer/citations";
import type { Research } from "../bindings/Research";
import type { Turn } from "../bindings/Turn";
import { CheckSummary } from "../check/CheckSummary";
import { shownChecks } from "../check/shownChecks";
import { Coverage } from "../conversation/Coverage";
import { SourceList } from "../evidence/SourceList";
import { Exhibits } from "../exhibits/Exhibits";
import { FileRow } from "../files/FileList";
import { useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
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
  return (
    <article className="column report-text">
      <header>
        <h1 data-long={turn.question.length > TITLE_CHARACTERS}>{turn.question}</h1>
        <p className="muted">
          {[dateTime(turn.asked), t("recap-sources", { count: cited.length }), turn.model].filter(Boolean).join(" · ")}
        </p>
        {report && (
          <ul className="file-list" data-testid="report-file">
            <FileRow path={report} label={t("report-saved", { path: report })} />
          </ul>
        )}
        <CutShort limit={research.cut_short} />
      </header>
      <Answer blocks={turn.blocks} turn={turn.id} sentences={shownChecks(turn)} />
      <Exhibits turn={turn} />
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
    </article>
  );
});
