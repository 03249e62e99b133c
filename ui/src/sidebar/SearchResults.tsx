import type { ReactNode } from "react";
import type { FoundSession } from "../bindings/FoundSession";
import type { MatchPlace } from "../bindings/MatchPlace";
import type { TextPart } from "../bindings/TextPart";
import { useWords } from "../words/words";
import type { Found } from "./useHistorySearch";

/** The host gives no more sessions than this. */
const MOST_FOUND = 30;

export interface Choice {
  /** Of its element. */
  id: string;
  session: string;
  /** Null for the title of a session in which nothing else was found. */
  place: MatchPlace | null;
  /** Null for a title. */
  parts: TextPart[] | null;
}

/** Each session's title, which leads to its first match, and then its matches. */
export function choicesOf(sessions: FoundSession[], listId: string): Choice[] {
  return sessions.flatMap(({ session, matches }) =>
    [{ place: matches[0]?.place ?? null, parts: null }, ...matches].map((match, index) => ({
      ...match,
      session,
      id: `${listId}-${session}-${index}`,
    })),
  );
}

interface Props {
  id: string;
  found: Found;
  active: Choice | undefined;
  onChoose(choice: Choice): void;
}

/** The focus stays in the search box, whose keys move through these. */
export function SearchResults({ id, found: { query, sessions }, active, onChoose }: Props): ReactNode {
  const { t, locale } = useWords();
  const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
  if (sessions.length === 0) {
    return (
      <div className="history-note">
        <p className="history-nothing">{t("history-nothing", { query })}</p>
        <p>{t("history-nothing-help")}</p>
      </div>
    );
  }

  const option = (choice: Choice, { title_parts, updated }: FoundSession): ReactNode => (
    <button
      key={choice.id}
      id={choice.id}
      type="button"
      role="option"
      className="history-option"
      tabIndex={-1}
      aria-selected={choice.id === active?.id}
      data-testid={choice.parts ? "history-match" : "history-title"}
      onClick={() => onChoose(choice)}
    >
      {choice.place && choice.parts ? (
        <>
          <small className="truncate">
            {choice.place.in === "source"
              ? t("history-in-source", { title: choice.place.title })
              : t("history-in-turn", { part: choice.place.in })}
          </small>
          <Highlighted parts={choice.parts} />
        </>
      ) : (
        <>
          <strong>
            <Highlighted parts={title_parts} />
          </strong>
          <small>{day.format(new Date(updated))}</small>
        </>
      )}
    </button>
  );

  return (
    <>
      <div id={id} className="session-list" role="listbox" aria-label={t("history-results")} tabIndex={-1}>
        {sessions.map((found) => (
          // biome-ignore lint/a11y/useSemanticElements: A listbox can hold no fieldset.
          <div
            key={found.session}
            className="history-result"
            role="group"
            aria-label={found.title}
            data-testid="history-result"
          >
            {choicesOf([found], id).map((choice) => option(choice, found))}
          </div>
        ))}
      </div>
      {sessions.length >= MOST_FOUND && <p className="history-note">{t("history-more", { count: MOST_FOUND })}</p>}
    </>
  );
}

function Highlighted({ parts }: { parts: TextPart[] }): ReactNode {
  return (
    <span className="history-text">
      {parts.map(({ text, highlighted }, index) => (highlighted ? <mark key={index}>{text}</mark> : text))}
    </span>
  );
}
