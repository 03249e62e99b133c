import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import type { SessionSummary } from "../bindings/SessionSummary";
import { isComposing } from "../common/keyboard";
import { useActions } from "../state/context";
import { useWords } from "../words/words";

interface Props {
  summary: SessionSummary;
  onEnd(takesFocus: boolean): void;
}

/** Enter or leaving saves, and Esc cancels. A title that Enter could not save stays to be mended. */
export function TitleField({ summary: { session, title }, onEnd }: Props): ReactNode {
  const { t } = useWords();
  const { renameSession } = useActions();
  const [text, setText] = useState(title);
  const [isRefused, setRefused] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  // Removing the field blurs it, which must not save again.
  const isEnding = useRef(false);

  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  async function save(): Promise<boolean> {
    return text.trim() === title || renameSession(session, text.trim());
  }

  async function confirm(): Promise<void> {
    isEnding.current = true;
    const isSaved = await save();
    const hasFocus = document.activeElement === field.current;
    if (isSaved || !hasFocus) return onEnd(hasFocus);
    isEnding.current = false;
    setRefused(true);
  }

  function onBlur(): void {
    // Going to another window leaves the field as it is.
    if (isEnding.current || document.activeElement === field.current) return;
    if (text.trim() && !isRefused) void save();
    onEnd(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent) || isEnding.current) return;
    if (event.key === "Enter") void confirm();
    else if (event.key === "Escape") {
      isEnding.current = true;
      onEnd(true);
    } else if (event.key !== "F2") return;
    event.preventDefault();
  }

  return (
    <input
      ref={field}
      className="session-title-field"
      aria-label={t("session-title")}
      aria-invalid={isRefused}
      data-testid="session-title-field"
      value={text}
      onChange={(event) => {
        setText(event.target.value);
        setRefused(false);
      }}
      onBlur={onBlur}
      onKeyDown={onKeyDown}
    />
  );
}
