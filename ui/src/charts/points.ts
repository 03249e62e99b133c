// A chart's points as rows and as words.
import type { Axis } from "../bindings/Axis";
import type { Chart } from "../bindings/Chart";
import type { Column } from "../bindings/Column";
import type { Cell } from "../host/host";
import type { ReadRows } from "../tables/useRows";
import type { Words } from "../words/words";

export const DAY_MS = 86_400_000;

/** What each series has at one x. */
export interface Slice {
  x: number;
  values: (number | null)[];
}

/** In order of x. An x that a series has twice gives two slices, so no point is lost. */
export function slicesOf({ series }: Chart): Slice[] {
  const slices = new Map<string, Slice>();
  series.forEach(({ points }, place) => {
    const seen = new Map<number, number>();
    for (const [x, y] of points) {
      const turn = (seen.get(x) ?? 0) + 1;
      seen.set(x, turn);
      const slice = slices.get(`${x} ${turn}`) ?? { x, values: series.map(() => null) };
      slice.values[place] = y;
      slices.set(`${x} ${turn}`, slice);
    }
  });
  return [...slices.values()].sort((one, other) => one.x - other.x);
}

export function everyX({ series }: Chart, test: (x: number) => boolean): boolean {
  return series.every(({ points }) => points.every(([x]) => test(x)));
}

export function hasWholeDays(chart: Chart): boolean {
  return everyX(chart, (x) => x % DAY_MS === 0);
}

/** Makes the function that gives an x as a table would hold it. */
export function xReader(chart: Chart): (x: number) => string | number {
  const { x: axis, bin_width: width } = chart;
  const tidy = (number: number): number => Number(number.toPrecision(12));
  if (axis.scale === "category") return (x) => axis.categories[x] ?? "";
  if (axis.scale !== "time") return (x) => (width === null ? x : `${tidy(x)} – ${tidy(x + width)}`);
  const length = (hasWholeDays(chart) ? "YYYY-MM-DD" : "YYYY-MM-DD hh:mm:ss").length;
  return (x) => new Date(x).toISOString().slice(0, length).replace("T", " ");
}

export function axisTitle({ label, unit, scale }: Axis, { t }: Words): string {
  const title = unit ? t("chart-with-unit", { label, unit }) : label;
  return scale === "log" ? t("chart-log-axis", { label: title }) : title;
}

export function tableOf(chart: Chart): { columns: Column[]; rowCount: number; read: ReadRows } {
  const slices = slicesOf(chart);
  const readX = xReader(chart);
  const columns: Column[] = [
    { name: chart.x.label, kind: kindOfX(chart), unit: chart.x.unit, meaning: "" },
    ...chart.series.map(
      ({ name }): Column => ({ name: name || chart.y.label, kind: "real", unit: chart.y.unit, meaning: "" }),
    ),
  ];
  const read: ReadRows = async ({ offset, limit, sort, descending }) => {
    const keyOf = ({ x, values }: Slice): number => (sort ? (values[sort - 1] ?? -Number.MAX_VALUE) : x);
    const ordered = [...slices].sort((one, other) => (keyOf(one) - keyOf(other)) * (descending ? -1 : 1));
    return ordered.slice(offset, offset + limit).map(({ x, values }): Cell[] => [readX(x), ...values]);
  };
  return { columns, rowCount: slices.length, read };
}

function kindOfX(chart: Chart): Column["kind"] {
  if (chart.x.scale === "time") return hasWholeDays(chart) ? "date" : "date_time";
  return chart.x.scale === "category" ? "text" : "real";
}
