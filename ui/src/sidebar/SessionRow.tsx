import { Ellipsis } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, memo, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { SessionSummary } from "../bindings/SessionSummary";
import { IconButton } from "../common/IconButton";
import { useDeferred } from "../deferred/useDeferred";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { type SessionState, SessionStateMark } from "./SessionStateMark";
import { TitleField } from "./TitleField";

interface Props {
  summary: SessionSummary;
  state: SessionState | undefined;
  isCurrent: boolean;
  isTabStop: boolean;
  isRenaming: boolean;
  onFocus(session: string): void;
  /** Null ends the renaming. */
  onRename(session: string | null): void;
}

export const SessionRow = memo(function SessionRow(props: Props): ReactNode {
  const { summary, state, isCurrent, isTabStop, isRenaming, onFocus, onRename } = props;
  const { session, title } = summary;
  const { t } = useWords();
  const { select, pinSession, discardSession, recoverFocus } = useActions();
  const deferred = useDeferred();
  const [menuOpenedBy, setMenuOpenedBy] = useState<"keyboard" | "pointer" | null>(null);
  const hasMenu = menuOpenedBy !== null;
  const button = useRef<HTMLButtonElement>(null);
  const tabIndex = isTabStop ? 0 : -1;

  function neighbour(offset: number): HTMLElement | undefined {
    const rows = rowsAround(button.current);
    return button.current ? rows[rows.indexOf(button.current) + offset] : undefined;
  }

  function discard(): void {
    (neighbour(1) ?? neighbour(-1))?.focus();
    void discardSession(summary).then(recoverFocus);
  }

  function endRenaming(takesFocus: boolean): void {
    if (takesFocus) {
      flushSync(() => onRename(null));
      button.current?.focus();
    } else onRename(null);
  }

  function openMenu(event: MouseEvent): void {
    event.preventDefault();
    setMenuOpenedBy(event.type === "click" && event.detail === 0 ? "keyboard" : "pointer");
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (key === "ArrowDown") neighbour(1)?.focus();
    else if (key === "ArrowUp") neighbour(-1)?.focus();
    else if (key === "Home") rowsAround(button.current).at(0)?.focus();
    else if (key === "End") rowsAround(button.current).at(-1)?.focus();
    else if (key === "F2") onRename(session);
    else if (key === "ContextMenu" || (key === "F10" && event.shiftKey)) setMenuOpenedBy("keyboard");
    // A held key would go on to delete each next row.
    else if ((key === "Delete" || key === "Backspace") && !event.repeat) discard();
    else return;
    event.preventDefault();
  }

  if (isRenaming) return <TitleField summary={summary} onEnd={endRenaming} />;
  return (
    <div className="session-row" data-menu={hasMenu}>
      <button
        ref={button}
        type="button"
        className="session-open"
        title={title}
        tabIndex={tabIndex}
        aria-current={isCurrent ? "page" : undefined}
        data-testid="session"
        data-state={state}
        onClick={() => select(session)}
        onFocus={() => onFocus(session)}
        onContextMenu={openMenu}
        onKeyDown={onKeyDown}
      >
        <span className="truncate">{title}</span>
        {state && <SessionStateMark state={state} />}
      </button>
      <IconButton
        icon={Ellipsis}
        className="session-more"
        label={t("session-menu", { title })}
        tabIndex={tabIndex}
        aria-haspopup="menu"
        aria-expanded={hasMenu}
        data-testid="session-menu"
        onClick={openMenu}
        onContextMenu={openMenu}
      />
      {deferred && hasMenu && (
        <deferred.SessionMenu
          summary={summary}
          isByKeyboard={menuOpenedBy === "keyboard"}
          onClose={() => {
            flushSync(() => setMenuOpenedBy(null));
            button.current?.focus();
          }}
          onRename={() => onRename(session)}
          onPin={() => pinSession(session, !summary.pinned)}
          onDelete={discard}
        />
      )}
    </div>
  );
});

function rowsAround(row: HTMLElement | null): HTMLElement[] {
  return [...(row?.closest(".session-list")?.querySelectorAll<HTMLElement>(".session-open") ?? [])];
}
