import "./Question.css";
import { ChevronLeft, ChevronRight, Pencil } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Turn } from "../bindings/Turn";
import { IconButton } from "../common/IconButton";
import { DraftHeading } from "../draft/DraftHeading";
import { useActions, useAppState } from "../state/context";
import { isBusy } from "../state/selectors";
import { originalOf } from "../state/versions";
import { useWords } from "../words/words";
import { QuestionEditor } from "./QuestionEditor";

/** A question longer than this is set as body text, not as a headline. */
const HEADLINE_CHARACTERS = 140;

/** The head of a turn. It outlives a change of version, so its buttons keep the focus. */
export function Question({ turn }: { turn: Turn }): ReactNode {
  const { t, dateTime } = useWords();
  const busy = useAppState(isBusy);
  const { editQuestion } = useActions();
  const session = useAppState((state) => state.current);
  const edit = useAppState((state) => state.questionEdits.get(state.current));
  const write = (text: string): void => editQuestion(session, { turn: turn.id, text });
  const editButton = useRef<HTMLButtonElement>(null);
  const isEditing = edit?.turn === turn.id;
  const isDraft = turn.job === "check_draft";
  // A draft that came as a file has only the file's name for a question.
  const isEditable = !isDraft || turn.attachments.length === 0;

  function cancel(): void {
    editQuestion(session, null);
    editButton.current?.focus();
  }

  return (
    <div className="question-row">
      {isEditing && (
        <QuestionEditor
          turn={turn}
          text={edit.text}
          onChange={write}
          onCancel={cancel}
          onSent={() => editQuestion(session, null)}
        />
      )}
      {!isEditing && isDraft && <DraftHeading turn={turn} />}
      {!isEditing && !isDraft && (
        <h2 className="question" data-long={turn.question.length > HEADLINE_CHARACTERS} title={dateTime(turn.asked)}>
          {turn.question}
        </h2>
      )}
      <div className="question-tools">
        {isEditable && (
          <IconButton
            ref={editButton}
            icon={Pencil}
            label={t("question-edit")}
            aria-disabled={busy}
            aria-expanded={isEditing}
            data-testid="edit-question"
            onClick={() => (isEditing ? cancel() : busy || write(turn.question))}
          />
        )}
        {!isEditing && <Versions turn={turn} busy={busy} />}
      </div>
    </div>
  );
}

function Versions({ turn, busy }: { turn: Turn; busy: boolean }): ReactNode {
  const { t } = useWords();
  const { showVersion } = useActions();
  const { versions = [] } = turn;
  if (versions.length < 2) return null;
  const index = versions.indexOf(originalOf(turn));
  const position = { number: index + 1, count: versions.length };

  // A button that is `disabled` would drop the focus on reaching the first or the last version.
  const leadingTo = (version: number | undefined): { "aria-disabled": boolean; onClick(): void } => ({
    "aria-disabled": busy || version === undefined,
    onClick: () => !busy && version !== undefined && showVersion(version),
  });

  return (
    <fieldset className="versions" aria-label={t("version-position", position)}>
      <IconButton
        icon={ChevronLeft}
        label={t("version-previous")}
        data-testid="version-previous"
        {...leadingTo(versions[index - 1])}
      />
      <span aria-live="polite" aria-atomic data-testid="version-count">
        {position.number} / {position.count}
      </span>
      <IconButton
        icon={ChevronRight}
        label={t("version-next")}
        data-testid="version-next"
        {...leadingTo(versions[index + 1])}
      />
    </fieldset>
  );
}
