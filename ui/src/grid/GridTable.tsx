import { ArrowDown, ArrowUp, ChartBar } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { GridColumn } from "../bindings/GridColumn";
import type { GridRow } from "../bindings/GridRow";
import { IconButton } from "../common/IconButton";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { CellIcon, describeCell } from "./CellStanding";
import { isRefused, type Sorting, shownValue } from "./cells";

const ROW_PIXELS = 56;
/** This is more than the tallest window shows, with some to spare on either side. */
const DRAWN_ROWS = 36;
const SPARE_ROWS = 8;
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-8, 0],
  PageDown: [8, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

interface Props {
  columns: GridColumn[];
  rows: GridRow[];
  sorting: Sorting | null;
  onSort(column: number): void;
  /** The columns that have something to chart. */
  chartable: boolean[];
  onChart(column: number): void;
}

/** Only the rows near the view are drawn. The arrow keys move among the cells, so that Tab gets past them at once. */
export function GridTable({ columns, rows, sorting, onSort, chartable, onChart }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const { openCell } = useActions();
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [active, setActive] = useState({ row: 0, column: 0 });
  const first = Math.max(0, Math.min(top - SPARE_ROWS, rows.length - DRAWN_ROWS));
  const drawn = rows.slice(first, first + DRAWN_ROWS);
  const tabRow = active.row >= first && active.row < first + drawn.length ? active.row : Math.min(top, rows.length - 1);

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    const row = Math.max(0, Math.min(active.row + move[0], rows.length - 1));
    const column = Math.max(0, Math.min(active.column + move[1], columns.length - 1));
    flushSync(() => setTop(row));
    scroller.current?.querySelector<HTMLElement>(`[data-cell="${row}-${column}"]`)?.focus();
  }

  const heading = (column: number, label: string): ReactNode => (
    <th
      key={column}
      scope="col"
      aria-sort={sorting?.column !== column ? undefined : sorting.descending ? "descending" : "ascending"}
    >
      <div>
        <button
          type="button"
          title={t("table-sort", { column: label })}
          data-testid="grid-sort"
          onClick={() => onSort(column)}
        >
          <span>{label}</span>
          {sorting?.column === column && (sorting.descending ? <ArrowDown /> : <ArrowUp />)}
        </button>
        {chartable[column] && (
          <IconButton
            icon={ChartBar}
            label={t("grid-chart", { question: label })}
            data-testid="grid-chart"
            onClick={() => onChart(column)}
          />
        )}
      </div>
    </th>
  );
  const gap = (count: number): ReactNode => count > 0 && <tr style={{ height: count * ROW_PIXELS }} />;

  return (
    <div
      className="question-grid-scroller"
      ref={scroller}
      data-testid="grid-scroller"
      onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW_PIXELS))}
    >
      <table
        aria-label={t("grid")}
        aria-rowcount={rows.length + 1}
        style={{ minWidth: `${13 + 11 * columns.length}rem` }}
      >
        <thead>
          <tr aria-rowindex={1}>
            {heading(-1, t("grid-document"))}
            {columns.map(({ question }, column) => heading(column, question))}
          </tr>
        </thead>
        <tbody>
          {gap(first)}
          {drawn.map((row, offset) => (
            <tr
              key={row.source}
              aria-rowindex={first + offset + 2}
              style={{ height: ROW_PIXELS }}
              data-testid="grid-row"
            >
              <th scope="row" title={row.title}>
                <span>{row.title}</span>
              </th>
              {columns.map((column, place) => {
                const cell = row.cells[place];
                const [value, standing] = [shownValue(cell, column, words), describeCell(cell, words)];
                return (
                  <td key={column.key}>
                    <button
                      type="button"
                      tabIndex={
                        first + offset === tabRow && place === Math.min(active.column, columns.length - 1) ? 0 : -1
                      }
                      title={`${value}\n${standing}`.trim()}
                      data-testid="grid-cell"
                      data-cell={`${first + offset}-${place}`}
                      data-state={!cell ? "unfilled" : !value ? "empty" : isRefused(cell) ? "refused" : "stated"}
                      onFocus={() => setActive({ row: first + offset, column: place })}
                      onKeyDown={onKeyDown}
                      onClick={(event) => openCell(row, place, event.currentTarget)}
                    >
                      <CellIcon cell={cell} />
                      <span>{value || (cell?.is_by_user ? t("grid-not-stated") : standing)}</span>
                      {value && <small className="visually-hidden">{standing}</small>}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
          {gap(rows.length - first - drawn.length)}
        </tbody>
      </table>
    </div>
  );
}
