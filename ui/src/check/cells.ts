// The cells of a table that a sentence is about. Pure functions only.
import type { CitedCell } from "../bindings/CitedCell";
import type { Evidence } from "../bindings/Evidence";
import type { Span } from "../bindings/Span";
import type { Words } from "../words/words";

/** What to highlight: the cells, or else the whole passage. An empty cell has nothing to highlight. */
export function spansOf({ span, cells = [] }: Evidence): Span[] {
  const spans = highlightedCells(cells).map((cell) => cell.span);
  return spans.length > 0 ? spans : [span];
}

/** Those that have text, each once, in the order of the snapshot. */
export function highlightedCells(cells: CitedCell[]): CitedCell[] {
  const byStart = new Map(cells.filter(({ span }) => span.end > span.start).map((cell) => [cell.span.start, cell]));
  return [...byStart.values()].sort((a, b) => a.span.start - b.span.start);
}

export function describeCell({ row, column, text }: CitedCell, { t }: Words): string {
  return row ? t("cited-cell", { row, column, text }) : t("cited-cell-without-row", { column, text });
}
