import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { isComposing } from "../common/keyboard";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

export function InstructionField({ session, turn }: { session: string; turn: number }): ReactNode {
  const { t } = useWords();
  const { steer, openRevision } = useActions();
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);

  async function send(): Promise<void> {
    if (!text.trim()) return;
    setText("");
    field.current?.focus();
    const isTaken = await steer(session, { type: "instruct", text: text.trim() });
    if (isTaken) return;
    // The field goes when the research ends, so the words move to where they can still be used.
    if (field.current) setText((since) => text + since);
    else openRevision(turn, { type: "whole" }, text);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !isComposing(event.nativeEvent)) void send();
  }

  return (
    <div className="instruction-field">
      <input
        ref={field}
        className="research-field"
        value={text}
        aria-label={t("instruction")}
        placeholder={t("instruction")}
        data-testid="instruction"
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <button type="button" className="button" disabled={!text.trim()} data-testid="instruction-send" onClick={send}>
        {t("instruction-send")}
      </button>
    </div>
  );
}
