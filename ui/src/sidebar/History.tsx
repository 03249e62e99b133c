import "./History.css";
import { Search, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { IconButton } from "../common/IconButton";
import { isComposing } from "../common/keyboard";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { type Choice, choicesOf, SearchResults } from "./SearchResults";
import { SessionList } from "./SessionList";
import { useHistorySearch } from "./useHistorySearch";

/** The search box, and under it the sessions or what was found in them. */
export function History(): ReactNode {
  const { t } = useWords();
  const { select, openMatch, forgetSoughtWords } = useActions();
  const searchRequests = useAppState((state) => state.searchRequests);
  const [text, setText] = useState("");
  // Lags behind the text while an input method is composing.
  const [query, setQuery] = useState("");
  const composing = useRef(false);
  const box = useRef<HTMLInputElement>(null);
  const listId = useId();
  const { found, problem, isCurrent } = useHistorySearch(query);
  const choices = choicesOf(found?.sessions ?? [], listId);
  const [activeId, setActiveId] = useState<string | null>(null);
  const active = choices.find(({ id }) => id === activeId);

  useEffect(() => {
    if (searchRequests === 0) return;
    box.current?.focus();
    box.current?.select();
  }, [searchRequests]);

  function change(value: string): void {
    setText(value);
    if (composing.current) return;
    setQuery(value.trim());
    setActiveId(null);
    forgetSoughtWords();
  }

  function clear(): void {
    change("");
    box.current?.focus();
  }

  function open({ id, session, place }: Choice): void {
    setActiveId(id);
    if (place && found && box.current) openMatch(session, place, found.query, box.current);
    else select(session);
  }

  function move(step: 1 | -1): void {
    const index = active ? choices.indexOf(active) + step : Math.min(step, 0);
    const next = choices.at(index % choices.length);
    if (!next) return;
    setActiveId(next.id);
    document.getElementById(next.id)?.scrollIntoView({ block: "nearest" });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return;
    const chosen = active ?? (isCurrent ? choices[0] : undefined);
    if (event.key === "Escape" && text) clear();
    else if (event.key === "Enter" && chosen) open(chosen);
    else if (event.key === "ArrowDown" && !query) document.querySelector<HTMLElement>(".session-open")?.focus();
    else if (event.key === "ArrowDown") move(1);
    else if (event.key === "ArrowUp") move(-1);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div className="history-box">
        <Search />
        <input
          ref={box}
          role="combobox"
          aria-label={t("history-search")}
          aria-autocomplete="list"
          aria-expanded={choices.length > 0}
          aria-controls={choices.length > 0 ? listId : undefined}
          aria-activedescendant={active?.id}
          placeholder={t("history-search")}
          autoComplete="off"
          spellCheck={false}
          data-testid="history-search"
          value={text}
          onChange={(event) => change(event.target.value)}
          onCompositionStart={() => {
            composing.current = true;
          }}
          onCompositionEnd={(event) => {
            composing.current = false;
            change(event.currentTarget.value);
          }}
          onKeyDown={onKeyDown}
        />
        {text && <IconButton icon={X} label={t("history-clear")} tabIndex={-1} onClick={clear} />}
      </div>
      <p className="visually-hidden" aria-live="polite">
        {found && t("history-found", { count: found.sessions.length })}
      </p>
      {problem && <ProblemCard problem={problem} offerFix={false} />}
      {found && <SearchResults id={listId} found={found} active={active} onChoose={open} />}
      {!found && !problem && <SessionList />}
    </>
  );
}
