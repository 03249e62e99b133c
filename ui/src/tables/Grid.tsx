import "./tables.css";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { Column } from "../bindings/Column";
import type { ColumnKind } from "../bindings/ColumnKind";
import { ProblemCard } from "../common/ProblemCard";
import type { Cell } from "../host/host";
import { useWords } from "../words/words";
import { isOdd, tidy } from "./cells";
import { type Order, type ReadRows, useRows } from "./useRows";
import { ROW_PIXELS, useRowWindow } from "./useRowWindow";

const SHOWN_ROWS = { compact: 6, usual: 10, large: 16 };
/** In rem. */
const LEAST_WIDTHS: Record<ColumnKind, number> = { integer: 5.5, real: 7, text: 7.5, date: 6.75, date_time: 10.5 };
const MOST_WIDTH = 16;
const DIGIT_WIDTH = 0.54;
const OWN_ORDER: Order = { sort: null, descending: false };

export type GridSize = keyof typeof SHOWN_ROWS;

interface Props {
  label: string;
  columns: Column[];
  rowCount: number;
  read: ReadRows;
  size?: GridSize;
}

/** Rows that sort and scroll. Only those in view are drawn. */
export function Grid({ label, columns, rowCount, read, size = "usual" }: Props): ReactNode {
  const { t } = useWords();
  const shown = Math.min(SHOWN_ROWS[size], rowCount);
  const [order, setOrder] = useState(OWN_ORDER);
  const { scroller, first, travel, moveTo, onScroll, onKeyDown } = useRowWindow(rowCount, shown);
  const { rowAt, problem } = useRows(read, first, order);
  const indexes = Array.from({ length: shown }, (_, place) => first + place);
  const [longest, setLongest] = useState<number[]>([]);
  const needed = columns.map((_, place) =>
    Math.max(longest[place] ?? 0, ...indexes.map((index) => digitsOf(rowAt(index)?.[place]))),
  );
  if (needed.some((digits, place) => digits > (longest[place] ?? 0))) setLongest(needed);
  // A number is never cut short, so its column grows to the longest that has been in view.
  const widths = columns.map((column, place) => Math.max(widthOf(column), (needed[place] ?? 0) * DIGIT_WIDTH + 1.5));
  const width = widths.reduce((sum, own) => sum + own, 0);
  const measures = {
    "--row": `${ROW_PIXELS}px`,
    "--shown": shown,
    "--travel": `${travel}px`,
    "--width": `${width}rem`,
  };

  function sortBy(sort: number): void {
    if (order.sort !== sort) setOrder({ sort, descending: false });
    else setOrder(order.descending ? OWN_ORDER : { sort, descending: true });
    moveTo(0);
  }

  return (
    <div>
      <section
        className="grid"
        ref={scroller}
        style={measures as CSSProperties}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus.
        tabIndex={0}
        aria-label={label}
        data-scrolls={travel > 0}
        data-testid="table-scroller"
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div className="grid-track">
          <table aria-rowcount={rowCount + 1} aria-busy={shown > 0 && !rowAt(first) && !problem}>
            <thead>
              <tr aria-rowindex={1}>
                {columns.map((column, place) => (
                  <Heading
                    key={place}
                    column={column}
                    width={widths[place] ?? 0}
                    order={order.sort === place ? order : null}
                    onSort={() => sortBy(place)}
                  />
                ))}
              </tr>
            </thead>
            <tbody>
              {indexes.map((index) => (
                <tr key={index} aria-rowindex={index + 2} data-testid={rowAt(index) && "table-row"}>
                  {columns.map(({ kind }, place) => (
                    <Value key={place} kind={kind} cell={rowAt(index)?.[place]} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </section>
      <p className="grid-position" data-testid="table-position">
        {travel > 0
          ? t("table-position", { first: first + 1, last: first + shown, count: rowCount })
          : t("table-rows", { count: rowCount })}
      </p>
      {problem && <ProblemCard problem={problem} />}
    </div>
  );
}

interface HeadingProps {
  column: Column;
  width: number;
  order: Order | null;
  onSort(): void;
}

function Heading({ column, width, order, onSort }: HeadingProps): ReactNode {
  const { t } = useWords();
  const { name, kind, unit, meaning } = column;
  const direction = order?.descending ? "descending" : "ascending";
  return (
    <th scope="col" style={{ width: `${width}rem` }} aria-sort={order ? direction : undefined} data-kind={kind}>
      <button
        type="button"
        title={`${t("table-sort", { column: name })}\n${meaning}`.trim()}
        data-testid="table-sort"
        onClick={onSort}
      >
        <span className="grid-name">
          <span className="truncate">{name}</span>
          {order && (order.descending ? <ArrowDown /> : <ArrowUp />)}
        </span>
        <small className="truncate">{[t("column-kind", { kind }), unit].filter(Boolean).join(" · ")}</small>
      </button>
    </th>
  );
}

function Value({ kind, cell }: { kind: ColumnKind; cell: Cell | undefined }): ReactNode {
  const { t } = useWords();
  if (cell === null) {
    return (
      <td className="muted" data-kind={kind} title={t("table-gap")} aria-label={t("table-gap")}>
        —
      </td>
    );
  }
  if (typeof cell === "string" && isOdd(cell, kind)) {
    return (
      <td className="truncate muted grid-odd" data-kind={kind} title={t("table-odd-cell", { cell })}>
        {cell}
      </td>
    );
  }
  return (
    <td className="truncate" data-kind={kind} title={cell?.toString()}>
      {typeof cell === "number" && !Number.isInteger(cell) ? tidy(cell) : cell}
    </td>
  );
}

function widthOf({ name, kind }: Column): number {
  const nameWidth = [...name].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 0.85 : 0.48), 2.25);
  return Math.min(Math.max(LEAST_WIDTHS[kind], nameWidth), MOST_WIDTH);
}

/** The length of a number, or of text that is little more than one, such as an amount or a code. */
function digitsOf(cell: Cell | undefined): number {
  const shown = typeof cell === "number" && !Number.isInteger(cell) ? `${tidy(cell)}` : `${cell ?? ""}`;
  return /^\D{0,12}\d[\d\s.,:/e+–-]*\D{0,12}$/.test(shown) && shown.length <= 48 ? shown.length : 0;
}
