import "./SessionList.css";
import { type ReactNode, type UIEvent, useEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { countOverlays } from "../common/overlays";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { groupSessions } from "./groups";
import { SessionRow } from "./SessionRow";
import { sessionStates } from "./SessionStateMark";

/** More sessions are read when the end is this many pixels away. */
const NEAR_END = 600;

/** The arrow keys move through the rows, so that Tab gets past them at once. */
export function SessionList(): ReactNode {
  const words = useWords();
  const { t } = words;
  const { listOlderSessions } = useActions();
  const summaries = useAppState((state) => state.summaries);
  const hasOlder = useAppState((state) => state.hasOlderSessions);
  const current = useAppState((state) => (state.showsLibrary ? null : state.current));
  const states = useAppState(useShallow(sessionStates));
  const [focused, setFocused] = useState<string | null>(null);
  const [renaming, setRenaming] = useState<string | null>(null);
  const list = useRef<HTMLDivElement>(null);
  const groups = useMemo(() => [...groupSessions(summaries ?? [], new Date(), words)], [summaries, words]);
  const listed = (wanted: string | null): string | undefined =>
    summaries?.find(({ session }) => session === wanted)?.session;
  const open = listed(current);
  const tabStop = listed(focused) ?? open ?? summaries?.[0]?.session;

  // A click on a row gives the focus to the question box, and F2 should still rename that row.
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "F2" || event.defaultPrevented || countOverlays() > 0) return;
      if (open && !list.current?.closest("[hidden]")) setRenaming(open);
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [open]);

  function onScroll({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: UIEvent): void {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) listOlderSessions();
  }

  // One flat list of siblings, so that a row keeps its element, and the focus, when it moves to another group.
  return (
    <div className="session-list" ref={list} onScroll={onScroll}>
      {summaries?.length === 0 && <p className="history-note">{t("no-sessions")}</p>}
      {groups.flatMap(([label, group]) => [
        <h2 key={label}>{label}</h2>,
        ...group.map((summary) => (
          <SessionRow
            key={summary.session}
            summary={summary}
            state={states[summary.session]}
            isCurrent={summary.session === current}
            isTabStop={summary.session === tabStop}
            isRenaming={summary.session === renaming}
            onFocus={setFocused}
            onRename={setRenaming}
          />
        )),
      ])}
      {hasOlder && (
        <button type="button" className="sidebar-button muted" tabIndex={-1} onClick={listOlderSessions}>
          {t("older-sessions")}
        </button>
      )}
    </div>
  );
}
