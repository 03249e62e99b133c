import { ChevronDown, TableOfContents } from "lucide-react";
import { type FocusEvent, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { useWords } from "../words/words";
import type { OutlineState } from "./useOutline";

/** In the margin where there is one, and otherwise a line above the report that opens. */
export function Outline({ entries, current, goTo }: OutlineState): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !open) return;
    event.preventDefault();
    setOpen(false);
    toggle.current?.focus();
  }

  /** The open list would cover whatever took the focus. WebKit gives a clicked button none, hence the first test. */
  function onBlur({ currentTarget, relatedTarget }: FocusEvent): void {
    if (relatedTarget && !currentTarget.contains(relatedTarget)) setOpen(false);
  }

  return (
    <nav className="outline" aria-label={t("outline")} data-testid="outline" onKeyDown={onKeyDown} onBlur={onBlur}>
      <button
        type="button"
        ref={toggle}
        className="outline-toggle"
        aria-expanded={open}
        data-testid="outline-toggle"
        onClick={() => setOpen(!open)}
      >
        <TableOfContents />
        <strong>{t("outline")}</strong>
        <span className="truncate">{current?.label}</span>
        <ChevronDown />
      </button>
      <ol className="outline-entries">
        {entries.map((entry, index) => (
          <li key={index}>
            <button
              type="button"
              aria-current={entry === current ? "location" : undefined}
              data-minor={entry.isMinor}
              data-testid="outline-entry"
              onClick={() => {
                setOpen(false);
                goTo(entry);
              }}
            >
              {entry.label}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
