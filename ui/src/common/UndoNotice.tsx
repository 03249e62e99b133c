import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useActions } from "../state/context";
import type { Discarded } from "../state/store";
import { useWords } from "../words/words";
import { IconButton } from "./IconButton";
import { type Chord, describeChord, isChord, isField } from "./keyboard";
import { countOverlays } from "./overlays";

const UNDO_MS = 10_000;
const UNDO: Chord = { key: "z" };

/** Offers the latest deletion back, and then the one before it. When it ends, they are all final. */
export function UndoNotice({ discarded }: { discarded: Discarded }): ReactNode {
  const { t } = useWords();
  const { undoDiscard, deleteDiscarded, recoverFocus } = useActions();
  const [isHovered, setHovered] = useState(false);
  const [isFocused, setFocused] = useState(false);

  // Each deletion gets the whole time.
  useEffect(() => {
    if (isHovered || isFocused) return;
    const timer = setTimeout(deleteDiscarded, UNDO_MS);
    return () => clearTimeout(timer);
  }, [discarded, isHovered, isFocused, deleteDiscarded]);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!isChord(event, UNDO) || isField(event.target) || countOverlays() > 0) return;
      event.preventDefault();
      void undoDiscard();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [undoDiscard]);

  useEffect(() => recoverFocus, [recoverFocus]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: These only hold the clock, and the buttons do the rest.
    <div
      className="notice undo-notice floating"
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
      onFocus={() => setFocused(true)}
      onBlur={() => setFocused(false)}
    >
      <p className="notice-text">{t("session-deleted", { title: discarded.title })}</p>
      <button
        type="button"
        className="button"
        title={describeChord(UNDO)}
        data-testid="undo-delete"
        onClick={undoDiscard}
      >
        {t("session-undo-delete")}
      </button>
      <IconButton icon={X} label={t("dismiss")} onClick={deleteDiscarded} />
    </div>
  );
}
