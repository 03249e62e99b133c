import "./SessionList.css";
import { Trash2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { SessionSummary } from "../bindings/SessionSummary";
import { Confirm } from "../common/Confirm";
import { IconButton } from "../common/IconButton";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { isRunning } from "../state/thread";
import { useWords } from "../words/words";
import { groupByDate } from "./groups";

/** A long history is drawn a page at a time, so that it does not slow the start. */
const PAGE = 200;

export function SessionList({ filter }: { filter: string }): ReactNode {
  const words = useWords();
  const { t } = words;
  const summaries = useAppState((state) => state.summaries);
  const current = useAppState((state) => (state.showsLibrary ? null : state.current));
  const [limit, setLimit] = useState(PAGE);

  const wanted = filter.trim().toLowerCase();
  const matches = summaries?.filter(({ title }) => title.toLowerCase().includes(wanted)) ?? [];
  const shown = matches.slice(0, limit);
  const tabStop = shown.find(({ session }) => session === current) ?? shown[0];

  return (
    <div className="session-list">
      {summaries && shown.length === 0 && (
        <p className="session-list-empty">{wanted ? t("no-matching-sessions") : t("no-sessions")}</p>
      )}
      {[...groupByDate(shown, new Date(), words)].map(([label, group]) => (
        <section key={label}>
          <h2>{label}</h2>
          <ul>
            {group.map((summary) => (
              <Entry
                key={summary.session}
                summary={summary}
                current={summary.session === current}
                tabIndex={summary === tabStop ? 0 : -1}
              />
            ))}
          </ul>
        </section>
      ))}
      {matches.length > limit && (
        <button type="button" className="sidebar-button" onClick={() => setLimit(limit + PAGE)}>
          {t("older-sessions")}
        </button>
      )}
    </div>
  );
}

interface EntryProps {
  summary: SessionSummary;
  current: boolean;
  tabIndex: number;
}

function Entry({ summary: { session, title }, current, tabIndex }: EntryProps): ReactNode {
  const { t } = useWords();
  const { select, deleteSession } = useActions();
  const running = useAppState((state) => isRunning(state.threads.get(session)));
  const [confirming, setConfirming] = useState(false);

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === "Delete" || event.key === "Backspace") setConfirming(true);
    else if (event.key === "ArrowDown") focusNeighbour(event.currentTarget, 1);
    else if (event.key === "ArrowUp") focusNeighbour(event.currentTarget, -1);
    else return;
    event.preventDefault();
  }

  return (
    <li className="session-entry">
      <button
        type="button"
        className="session-open"
        title={title}
        tabIndex={tabIndex}
        aria-current={current ? "page" : undefined}
        data-testid="session"
        onClick={() => select(session)}
        onKeyDown={onKeyDown}
      >
        {running && <Spinner label={t("session-running")} />}
        <span className="truncate">{title}</span>
      </button>
      <IconButton
        icon={Trash2}
        className="session-delete"
        label={t("delete-session", { title })}
        tabIndex={tabIndex}
        onClick={() => setConfirming(true)}
      />
      {confirming && (
        <Confirm
          title={t("delete-session-title")}
          description={t("delete-session-warning", { title })}
          action={t("delete")}
          onConfirm={() => deleteSession(session)}
          onClose={() => setConfirming(false)}
        />
      )}
    </li>
  );
}

function focusNeighbour(entry: HTMLElement, offset: number): void {
  const entries = [...(entry.closest(".session-list")?.querySelectorAll<HTMLElement>(".session-open") ?? [])];
  entries[entries.indexOf(entry) + offset]?.focus();
}
