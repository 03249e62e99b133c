import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from "react";
import type { Turn } from "../bindings/Turn";
import { isComposing, isSendKey } from "../common/keyboard";
import { useActions, useAppState } from "../state/context";
import { isBusy } from "../state/selectors";
import { useWords } from "../words/words";

interface Props {
  turn: Turn;
  text: string;
  onChange(text: string): void;
  onCancel(): void;
  onSent(): void;
}

export function QuestionEditor({ turn, text, onChange, onCancel, onSent }: Props): ReactNode {
  const { t } = useWords();
  const { askAgain } = useActions();

  const canSend = !useAppState(isBusy) && text.trim() !== "";
  const field = useRef<HTMLTextAreaElement>(null);
  const helpId = useId();

  useEffect(() => {
    const end = field.current?.value.length ?? 0;
    field.current?.focus();
    field.current?.setSelectionRange(end, end);
  }, []);

  async function send(): Promise<void> {
    if (!canSend) return;
    if (await askAgain(turn, text.trim())) onSent();
    else field.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isSendKey(event.nativeEvent)) void send();
    else if (event.key === "Escape" && !isComposing(event.nativeEvent)) onCancel();
    else return;
    event.preventDefault();
  }

  return (
    <div className="composer-box">
      <div className="composer-text" data-text={text}>
        <textarea
          ref={field}
          rows={1}
          aria-label={t("question-edit")}
          aria-describedby={helpId}
          data-testid="edit-question-field"
          value={text}
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div className="question-editor-bar">
        <p id={helpId}>{t("question-edit-help")}</p>
        <button type="button" className="button" onClick={onCancel}>
          {t("cancel")}
        </button>
        <button
          type="button"
          className="button primary"
          disabled={!canSend}
          data-testid="edit-question-send"
          onClick={send}
        >
          {t("send")}
        </button>
      </div>
    </div>
  );
}
