import "./FindBar.css";
import { ChevronDown, ChevronUp, Search, X } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { countOverlays } from "../common/overlays";
import { useActions, useAppState } from "../state/context";
import type { FindRequest } from "../state/store";
import { useWords } from "../words/words";
import { useFind } from "./useFind";

interface Props {
  request: FindRequest;
  /** Holds the text to look through. */
  pane: RefObject<HTMLElement | null>;
}

export function FindBar({ request, pane }: Props): ReactNode {
  const { t } = useWords();
  const { setFindQuery, closeFind, recoverFocus } = useActions();
  const query = useAppState((state) => state.findQuery);
  const { ranges, index, move } = useFind(pane, query);
  const [opener] = useState(document.activeElement);
  const field = useRef<HTMLInputElement>(null);

  const obey = useEffectEvent(({ step }: FindRequest) => {
    if (step !== 0 && ranges.length > 0) return move(step);
    field.current?.focus();
    field.current?.select();
  });
  useEffect(() => obey(request), [request]);

  function close(): void {
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    closeFind();
  }
  useEffect(() => recoverFocus, [recoverFocus]);

  const onEscape = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.defaultPrevented || isComposing(event) || countOverlays() > 0) return;
    // The evidence has its own use for the key.
    if (event.target !== document.body && !pane.current?.contains(event.target as Node)) return;
    event.preventDefault();
    close();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onEscape(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);

  const isEmpty = ranges.length === 0;
  return (
    // biome-ignore lint/a11y/useSemanticElements: Safari 16 has no search element.
    <div className="find-bar" role="search" aria-label={t("find-label")}>
      <Search />
      <input
        ref={field}
        aria-label={t("find-label")}
        placeholder={t("find-label")}
        autoComplete="off"
        spellCheck={false}
        data-testid="find-field"
        value={query}
        onChange={(event) => setFindQuery(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !isComposing(event.nativeEvent)) move(event.shiftKey ? -1 : 1);
        }}
      />
      <span className="find-count" role="status" data-testid="find-count">
        {query.trim() && (isEmpty ? t("find-nothing") : t("find-count", { number: index + 1, count: ranges.length }))}
      </span>
      <IconButton icon={ChevronUp} label={t("menu-find_previous")} aria-disabled={isEmpty} onClick={() => move(-1)} />
      <IconButton icon={ChevronDown} label={t("menu-find_next")} aria-disabled={isEmpty} onClick={() => move(1)} />
      <IconButton icon={X} label={t("find-close")} onClick={close} />
    </div>
  );
}
