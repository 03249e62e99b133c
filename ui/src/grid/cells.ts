// What follows from a grid's cells. Pure functions only.
import type { Chart } from "../bindings/Chart";
import type { Grid } from "../bindings/Grid";
import type { GridCell } from "../bindings/GridCell";
import type { GridColumn } from "../bindings/GridColumn";
import type { GridRow } from "../bindings/GridRow";
import type { Words } from "../words/words";

/** Column -1 is the documents' titles. */
export interface Sorting {
  column: number;
  descending: boolean;
}

const CHARTED_ROWS = 60;

export function shownValue(cell: GridCell | null | undefined, { kind }: GridColumn, { t }: Words): string {
  const value = cell?.value ?? "";
  return kind.type === "yes_no" && (value === "yes" || value === "no") ? t("grid-yes-no", { answer: value }) : value;
}

export function isRefused(cell: GridCell): boolean {
  return !cell.is_by_user && cell.check?.verdict === "unsupported";
}

/** Empty cells come last in both directions. */
export function arranged({ columns, rows }: Grid, filter: string, sorting: Sorting | null, words: Words): GridRow[] {
  const wanted = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const shown = rows.filter(({ title, cells }) => {
    const text = [title, ...columns.map((column, place) => shownValue(cells[place], column, words))].join("\n");
    return wanted.every((word) => text.toLowerCase().includes(word));
  });
  if (!sorting) return shown;
  const { compare } = new Intl.Collator(words.locale, { numeric: true });
  const cellOf = (row: GridRow): Partial<GridCell> =>
    sorting.column < 0 ? { value: row.title } : (row.cells[sorting.column] ?? {});
  return shown.sort((oneRow, otherRow) => {
    const [one, other] = [cellOf(oneRow), cellOf(otherRow)];
    if (!one.value || !other.value) return Number(!one.value) - Number(!other.value);
    if (!one.amount !== !other.amount) return one.amount ? -1 : 1;
    const order = one.amount && other.amount ? one.amount[0] - other.amount[0] : compare(one.value, other.value);
    return sorting.descending ? -order : order;
  });
}

/** Finds a cell by the names that its row and column have in the grid's table, where a long title is cut. */
export function cellNamed(
  { columns, rows }: Grid,
  title: string,
  name: string,
): { row: GridRow; column: number } | null {
  const cut = rows.filter((row) => title.endsWith("…") && row.title.startsWith(title.slice(0, -1)));
  const row = rows.find((other) => other.title === title) ?? (cut.length === 1 ? cut[0] : undefined);
  const column = columns.findIndex(({ question }) => name === question || name.startsWith(`${question} (`));
  return row && column >= 0 ? { row, column } : null;
}

/** A bar for each document's number, or else for how often each value is given. A refused cell is left out. */
export function chartOf({ columns, rows }: Grid, position: number, words: Words): Chart | null {
  const column = columns[position];
  const stated = rows.flatMap(({ title, cells }) => {
    const cell = cells[position];
    return cell?.value && !cell.is_quotation && !isRefused(cell) ? { title, cell } : [];
  });
  if (!column || stated.length === 0) return null;
  const numbers = stated.flatMap(({ title, cell }) =>
    cell.amount ? { label: title, value: cell.amount[0], unit: cell.amount[1] } : [],
  );
  const counts = new Map<string, number>();
  for (const value of stated.map(({ cell }) => shownValue(cell, column, words)))
    counts.set(value, (counts.get(value) ?? 0) + 1);
  const all = numbers.length > 0 ? numbers : [...counts].map(([label, value]) => ({ label, value, unit: "" }));
  const bars = all.sort((one, other) => other.value - one.value).slice(0, CHARTED_ROWS);
  // Each unit has a colour of its own, so that days are not taken for months.
  const units = [...new Set(bars.map(({ unit }) => unit))];
  const [x, y] =
    numbers.length > 0 ? [words.t("grid-document"), column.question] : [column.question, words.t("library-documents")];
  return {
    kind: units.length > 1 ? "stacked_bar" : "bar",
    title: words.t("grid-chart-title", {
      question: column.question,
      shown: bars.length,
      total: numbers.length > 0 ? rows.length : all.length,
    }),
    table: "",
    x: { label: x, unit: null, scale: "category", categories: bars.map(({ label }) => label) },
    y: { label: y, unit: (units.length === 1 && units[0]) || null, scale: "linear", categories: [] },
    series: units.map((unit) => ({
      name: units.length > 1 ? unit || words.t("grid-no-unit") : y,
      points: bars.map((bar, place) => [place, bar.unit === unit ? bar.value : null]),
    })),
    bin_width: null,
  };
}
