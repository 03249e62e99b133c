import { ListFilter, Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { isComposing } from "../common/keyboard";

const PAUSE_MS = 180;

interface Props {
  label: string;
  testId: string;
  /** The view's own search, which takes the focus. */
  isMain?: boolean;
  /** Called when typing pauses, and never with an input method's unfinished letters. */
  onSettle(text: string): void;
}

export function SearchBox({ label, testId, isMain = false, onSettle }: Props): ReactNode {
  const [text, setText] = useState("");
  const [composing, setComposing] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    if (isMain) input.current?.focus();
  }, [isMain]);

  useEffect(() => {
    if (composing) return;
    const timer = setTimeout(() => onSettle(text.trim()), text ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [text, composing, onSettle]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !text || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    setText("");
  }

  return (
    <label className="search-box" data-main={isMain}>
      {isMain ? <Search /> : <ListFilter />}
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        data-testid={testId}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={() => setComposing(false)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
