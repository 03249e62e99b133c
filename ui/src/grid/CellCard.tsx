import "./grid.css";
import { type FormEvent, type ReactNode, useState } from "react";
import type { CitedCell } from "../bindings/CitedCell";
import { describeNotes } from "../check/standing";
import { Field } from "../settings/Field";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { CellIcon, describeCell } from "./CellStanding";
import { cellNamed, shownValue } from "./cells";

/** A cell and what the check made of it, set above its passage. The user can confirm or correct it here. */
export function CellCard({ source, column: key }: { source: number; column: string }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { reviewCell } = useActions();
  const grid = useAppState((state) => state.grid);
  const [typed, setTyped] = useState<string | null>(null);
  const place = grid?.columns.findIndex((column) => column.key === key) ?? -1;
  const column = grid?.columns[place];
  if (!column) return null;
  const cell = grid?.rows.find((row) => row.source === source)?.cells[place];
  const value = shownValue(cell, column, words);
  const isChanged = typed !== null && typed.trim() !== value;
  const notes = cell?.check && !cell.is_by_user ? describeNotes(cell.check, words) : [];

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    // "Yes" is stored in one language, so that a table counts it with the others.
    const answer = ["yes", "no"].find((word) =>
      [word, t("grid-yes-no", { answer: word }).toLowerCase()].includes(typed?.trim().toLowerCase() ?? ""),
    );
    const corrected = (column?.kind.type === "yes_no" && answer) || typed?.trim() || null;
    await reviewCell(source, key, isChanged ? corrected : (cell?.value ?? null));
    setTyped(null);
  }

  return (
    <form className="claim cell-card" data-testid="cell-card" onSubmit={save}>
      <p className="claim-head">
        <CellIcon cell={cell} />
        <strong>{describeCell(cell, words)}</strong>
        <span className="claim-page">{words.describeSpot(cell?.check?.evidence[0] ?? {})}</span>
      </p>
      <Field
        label={column.question}
        placeholder={t("grid-not-stated")}
        data-testid="cell-value"
        value={typed ?? value}
        onChange={setTyped}
        action={
          <button
            type="submit"
            className="button"
            disabled={!isChanged && (!cell || cell.is_by_user)}
            data-testid="cell-save"
          >
            {isChanged ? t("grid-correct") : t("grid-confirm")}
          </button>
        }
      />
      {notes.length > 0 && (
        <ul className="claim-notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </form>
  );
}

/** Leads from the cited cells of the grid's table, or of a query on it, to their documents. */
export function CellLinks({ cells, opener }: { cells: CitedCell[]; opener: HTMLElement }): ReactNode {
  const { t } = useWords();
  const { openCell } = useActions();
  const grid = useAppState((state) => state.grid);
  const found = cells.flatMap(({ row, column }) => (grid && cellNamed(grid, row, column)) ?? []);
  return (
    found.length > 0 && (
      <div className="chips">
        {found.map(({ row, column }) => (
          <button
            key={`${row.source}-${column}`}
            type="button"
            className="chip"
            data-testid="cell-link"
            onClick={() => openCell(row, column, opener)}
          >
            <span className="truncate">{t("grid-show-in", { title: row.title })}</span>
          </button>
        ))}
      </div>
    )
  );
}
