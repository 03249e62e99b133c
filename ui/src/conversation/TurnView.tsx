import "./TurnView.css";
import { CirclePause, File, FileText, LibraryBig, RotateCw, Scissors, Table2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Answer } from "../answer/Answer";
import type { Excerpt } from "../bindings/Excerpt";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { Turn } from "../bindings/Turn";
import { CheckSummary } from "../check/CheckSummary";
import { FirstVersion } from "../check/FirstVersion";
import { fileName } from "../common/names";
import { ProblemCard } from "../common/ProblemCard";
import { Exhibits } from "../exhibits/Exhibits";
import { useActions, useAppState } from "../state/context";
import { currentThread } from "../state/store";
import { useSource } from "../state/useSource";
import { AttachmentDoubts } from "../tables/TableNotes";
import { Approvals } from "../timeline/Approvals";
import { Timeline } from "../timeline/Timeline";
import { useWords } from "../words/words";
import { TurnFooter } from "./TurnFooter";

/** A question longer than this is set as body text, not as a headline. */
const HEADLINE_CHARACTERS = 140;
const NO_CHECKS: SentenceCheck[] = [];

interface Props {
  session: string;
  turn: Turn;
  last: boolean;
}

export const TurnView = memo(function TurnView({ session, turn, last }: Props): ReactNode {
  const { t, dateTime } = useWords();
  const { retry } = useActions();
  const running = turn.status === "running";
  const draft = useAppState((state) => {
    const { draft } = currentThread(state);
    return running && draft?.turn === turn.id ? draft : null;
  });
  // An answer that is being mended stays on screen until the first words of its successor.
  const drafted = draft?.blocks.length ? draft.blocks : null;
  const blocks = drafted ?? turn.blocks;

  return (
    <article className="turn" data-testid="turn" data-status={turn.status}>
      <h2 className="question" data-long={turn.question.length > HEADLINE_CHARACTERS} title={dateTime(turn.asked)}>
        {turn.question}
      </h2>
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
      <Timeline turn={turn} draft={draft} />
      <Exhibits turn={turn} />
      {running && <Approvals session={session} steps={turn.steps} />}
      {blocks.length > 0 && (
        <Answer blocks={blocks} turn={turn.id} sentences={drafted ? NO_CHECKS : turn.sentences} streaming={running} />
      )}
      <Coverage turn={turn} />
      {!drafted && turn.summary && <CheckSummary turn={turn} summary={turn.summary} />}
      {turn.first_version && <FirstVersion version={turn.first_version} />}
      <Ending turn={turn} />
      {turn.status === "failed" && turn.error && (
        <ProblemCard problem={turn.error}>
          {last && (
            <button type="button" className="button" data-testid="retry" onClick={() => retry(turn)}>
              <RotateCw />
              {t("retry")}
            </button>
          )}
        </ProblemCard>
      )}
      {!running && <TurnFooter turn={turn} offerRetry={last && !(turn.status === "failed" && turn.error)} />}
    </article>
  );
});

function Attachment({ excerpt }: { excerpt: Excerpt }): ReactNode {
  const { t } = useWords();
  const { openEvidence } = useActions();
  const source = useSource(excerpt.source);
  return (
    <button
      type="button"
      className="chip"
      onClick={(event) => openEvidence({ ...excerpt, spans: [] }, event.currentTarget)}
    >
      {source?.kind === "table" ? <Table2 /> : <FileText />}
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

/** Says how much of the library an answer rests on, so that a few passages do not pass for the whole. */
function Coverage({ turn: { steps } }: { turn: Turn }): ReactNode {
  const { describeActivity } = useWords();
  const note = steps.findLast((step) => step.type === "note" && step.activity.code === "library_covered");
  if (note?.type !== "note") return null;
  return (
    <p className="turn-ending turn-coverage" data-testid="library-covered">
      <LibraryBig />
      {describeActivity(note.activity)}
    </p>
  );
}

/** Says why an answer is unfinished, where that is no failure. */
function Ending({ turn: { status, steps } }: { turn: Turn }): ReactNode {
  const { t, describeActivity } = useWords();
  if (status === "stopped" || status === "interrupted") {
    return (
      <p className="turn-ending">
        <CirclePause />
        {status === "stopped" ? t("turn-stopped") : t("turn-interrupted")}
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
