import "./TurnView.css";
import { CirclePause, File, FileText, Image, type LucideIcon, Scissors, Table2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Answer } from "../answer/Answer";
import type { Excerpt } from "../bindings/Excerpt";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { SourceKind } from "../bindings/SourceKind";
import type { Turn } from "../bindings/Turn";
import { CheckSummary } from "../check/CheckSummary";
import { FirstVersion } from "../check/FirstVersion";
import { isMending } from "../check/progress";
import { shownChecks } from "../check/shownChecks";
import { Boundary } from "../common/Boundary";
import { fileName } from "../common/names";
import { ProblemCard } from "../common/ProblemCard";
import { DraftCounts } from "../draft/DraftCounts";
import { DraftWords } from "../draft/DraftWords";
import { Exhibits } from "../exhibits/Exhibits";
import { placedCharts } from "../exhibits/placedCharts";
import { GridTurn } from "../grid/GridTurn";
import { GridView } from "../grid/GridView";
import { CutShort } from "../report/CutShort";
import { FoldedFindings } from "../report/Findings";
import { hasReadableReport } from "../report/hasReadableReport";
import { OpenReport } from "../report/OpenReport";
import { ResearchView } from "../research/ResearchView";
import { Resume } from "../research/Resume";
import { LateInstructions } from "../revision/LateInstructions";
import { RevisionStatus } from "../revision/RevisionStatus";
import { VersionBar } from "../revision/VersionBar";
import { useActions, useAppState } from "../state/context";
import { currentThread } from "../state/selectors";
import { useSource } from "../state/useSource";
import { originalOf } from "../state/versions";
import { ResultTables } from "../tables/NamedTable";
import { AttachmentDoubts } from "../tables/TableNotes";
import { Approvals } from "../timeline/Approvals";
import { Timeline } from "../timeline/Timeline";
import { useWords } from "../words/words";
import { Coverage } from "./Coverage";
import { Question } from "./Question";
import { RetryButton } from "./RetryButton";
import { TurnFooter } from "./TurnFooter";
import { UnseenPictures } from "./UnseenPictures";

const NO_CHECKS: SentenceCheck[] = [];
const ATTACHMENT_ICONS: Partial<Record<SourceKind, LucideIcon>> = { table: Table2, picture: Image };

interface Props {
  session: string;
  turn: Turn;
  last: boolean;
}

export const TurnView = memo(function TurnView({ session, turn, last }: Props): ReactNode {
  return (
    <article className="turn" tabIndex={-1} data-testid="turn" data-turn={turn.id} data-status={turn.status}>
      {turn.job !== "grid" && <Question turn={turn} />}
      <Boundary key={originalOf(turn)}>
        <DraftWords isDraft={turn.job === "check_draft"}>
          {turn.job === "grid" ? (
            <GridTurn session={session} turn={turn} />
          ) : (
            <TurnBody session={session} turn={turn} last={last} />
          )}
        </DraftWords>
      </Boundary>
    </article>
  );
});

function TurnBody({ session, turn, last }: Props): ReactNode {
  const running = turn.status === "running";
  // What stands around an answer stays while it is mended, so that the page does not move under its reader.
  const hasEnded = !running || isMending(turn);
  const { research } = turn;
  const isDraft = turn.job === "check_draft";
  const draft = useAppState((state) => {
    const { draft } = currentThread(state);
    return running && draft?.turn === turn.id ? draft : null;
  });
  // An answer that is being mended stays on screen until the first words of its successor.
  const drafted = draft?.blocks.length ? draft.blocks : null;
  const blocks = drafted ?? turn.blocks;
  const isRevisable = turn.status === "done" && turn.blocks.length > 0;

  return (
    <>
      {turn.attachments.length + turn.unread_files.length > 0 && (
        <div className="chips">
          {turn.attachments.map((excerpt, index) => (
            <Attachment key={index} excerpt={excerpt} />
          ))}
          {turn.unread_files.map((path) => (
            <UnreadFile key={path} path={path} />
          ))}
        </div>
      )}
      {turn.attachments.map(({ source }, index) => (
        <AttachmentDoubts key={index} source={source} />
      ))}
      {research && <ResearchView session={session} turn={turn} research={research} />}
      <Timeline turn={turn} draft={draft} />
      {!research && <Exhibits turn={turn} />}
      {running && <Approvals session={session} steps={turn.steps} />}
      {hasReadableReport(turn) && <OpenReport turn={originalOf(turn)} />}
      {research && hasEnded && <CutShort limit={research.cut_short} />}
      {isDraft && <DraftCounts turn={turn} />}
      {blocks.length > 0 && (
        <Answer
          blocks={blocks}
          turn={turn.id}
          sentences={drafted ? NO_CHECKS : shownChecks(turn)}
          streaming={running}
          isRevisable={isRevisable}
          after={research && placedCharts(turn)}
        />
      )}
      {turn.has_grid && <GridView session={session} turn={turn} />}
      {hasEnded && <ResultTables turn={turn} />}
      {research && hasEnded && <Exhibits turn={turn} />}
      {research && hasEnded && <FoldedFindings findings={research.findings} />}
      {isRevisable && <VersionBar session={session} turn={turn} />}
      {hasEnded && <LateInstructions turn={turn} />}
      <Coverage turn={turn} />
      <UnseenPictures turn={turn} />
      {(hasEnded || !drafted) && <CheckSummary session={session} turn={turn} />}
      {turn.first_version && <FirstVersion version={turn.first_version} />}
      <Ending turn={turn} />
      {turn.status === "failed" && turn.error && (
        <ProblemCard problem={turn.error}>
          <RetryButton turn={turn} />
        </ProblemCard>
      )}
      {research && last && !running && turn.status !== "done" && <Resume turn={turn} />}
      {hasEnded && <TurnFooter session={session} turn={turn} offerRetry={!(turn.status === "failed" && turn.error)} />}
      <RevisionStatus session={session} turn={turn} />
    </>
  );
}

function Attachment({ excerpt }: { excerpt: Excerpt }): ReactNode {
  const { t } = useWords();
  const { openEvidence } = useActions();
  const source = useSource(excerpt.source);
  const Icon = (source && ATTACHMENT_ICONS[source.kind]) ?? FileText;
  return (
    <button
      type="button"
      className="chip"
      onClick={(event) => openEvidence({ ...excerpt, spans: [] }, event.currentTarget)}
    >
      <Icon />
      <span className="truncate">{source?.title ?? t("source-number", { number: excerpt.source })}</span>
    </button>
  );
}

function UnreadFile({ path }: { path: string }): ReactNode {
  const { t } = useWords();
  return (
    <span className="chip unread-file" title={t("file-unread-help")} data-testid="unread-file">
      <File />
      <span className="truncate">{fileName(path)}</span>
      <small>{t("file-unread")}</small>
    </span>
  );
}

/** Says why an answer is unfinished, where that is no failure. */
function Ending({ turn: { status, steps, research } }: { turn: Turn }): ReactNode {
  const { t, describeActivity } = useWords();
  if (status === "stopped" || status === "interrupted") {
    return (
      <p className="turn-ending">
        <CirclePause />
        {research ? t("research-ended", { status }) : status === "stopped" ? t("turn-stopped") : t("turn-interrupted")}
      </p>
    );
  }
  if (!steps.some((step) => step.type === "note" && step.activity.code === "answer_cut_short")) return null;
  return (
    <p className="turn-ending">
      <Scissors />
      {describeActivity({ code: "answer_cut_short" })}
    </p>
  );
}
