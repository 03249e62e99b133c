import type { XAXisComponentOption, YAXisComponentOption } from "echarts";
import type { Chart } from "../bindings/Chart";
import type { Words } from "../words/words";
import type { Look } from "./look";
import { axisTitle, DAY_MS, everyX, hasWholeDays, slicesOf } from "./points";

/** In pixels. The tooltip has the whole of a longer label. */
export const LABEL_WIDTH = 120;

export function xAxis(chart: Chart, look: Look, words: Words): XAXisComponentOption {
  const { x, kind, bin_width: width, series } = chart;
  const shared = {
    ...styleOf(look),
    name: axisTitle(x, words),
    nameLocation: "middle",
    nameGap: 28,
    splitLine: { show: false },
  } as const;
  const labelled = (formatter: (value: number) => string) => ({
    ...shared,
    axisLabel: { ...shared.axisLabel, formatter },
  });
  if (x.scale === "category") {
    const everyName = (kind === "bar" || kind === "stacked_bar") && { interval: 0, hideOverlap: false };
    return { ...shared, type: "category", data: x.categories, axisLabel: { ...shared.axisLabel, ...everyName } };
  }
  if (x.scale === "time") {
    const customValues = weeklyTicks(chart);
    return {
      ...shared,
      axisLabel: { ...shared.axisLabel, formatter: timeLabeller(chart, words), customValues },
      axisTick: { customValues },
      name: [shared.name, yearsOf(chart)].filter(Boolean).join(" · "),
      type: "time",
      splitNumber: 5,
      minInterval: hasWholeDays(chart) ? DAY_MS : 0,
    };
  }
  // With no grouping, since an x is often a year.
  const numbers = labelled(
    new Intl.NumberFormat(words.locale, { useGrouping: false, maximumSignificantDigits: 10 }).format,
  );
  if (x.scale === "log") return { ...numbers, type: "log" };
  const bins = series[0]?.points ?? [];
  const ends = kind === "histogram" && { min: bins[0]?.[0], max: (bins.at(-1)?.[0] ?? 0) + (width ?? 1) };
  return {
    ...numbers,
    type: "value",
    scale: true,
    minInterval: !ends && everyX(chart, Number.isInteger) ? 1 : 0,
    ...ends,
  };
}

export function yAxis({ y, kind }: Chart, look: Look, words: Words): YAXisComponentOption {
  const style = styleOf(look);
  const shared = {
    ...style,
    name: axisTitle(y, words),
    nameTextStyle: { ...style.nameTextStyle, align: "left" },
    axisLine: { show: false },
    axisLabel: { ...style.axisLabel, ...(y.unit === "%" && { formatter: "{value}%" }) },
  } as const;
  // A bar or an area is read by its size, so it starts at zero.
  return y.scale === "log"
    ? { ...shared, type: "log", minorSplitLine: { show: true, lineStyle: { color: look.rule, opacity: 0.5 } } }
    : { ...shared, type: "value", scale: kind === "line" || kind === "scatter" };
}

export function styleOf({ muted, rule }: Look) {
  return {
    nameTextStyle: { color: muted },
    axisLabel: { color: muted, hideOverlap: true, width: LABEL_WIDTH, overflow: "truncate" },
    axisLine: { onZero: false, lineStyle: { color: muted } },
    splitLine: { lineStyle: { color: rule } },
  } as const;
}

/** Ticks on the data's own day of the week. Undefined unless the points are whole weeks apart, within about half a year. */
function weeklyTicks(chart: Chart): number[] | undefined {
  const week = 7 * DAY_MS;
  const times = slicesOf(chart).map(({ x }) => x);
  const [first = 0] = times;
  const weeks = ((times.at(-1) ?? 0) - first) / week;
  if (weeks === 0 || weeks > 30 || times.some((time) => (time - first) % week !== 0)) return undefined;
  const step = Math.ceil(weeks / 7);
  return Array.from({ length: Math.floor(weeks / step) + 1 }, (_, count) => first + count * step * week);
}

/** The labels of days leave the year out. */
function yearsOf({ series }: Chart): string {
  const ends = series.flatMap(({ points }) => [...points.slice(0, 1), ...points.slice(-1)]);
  const years = ends.map(([ms]) => new Date(ms).getUTCFullYear());
  return years.length === 0 ? "" : [...new Set([Math.min(...years), Math.max(...years)])].join("–");
}

function timeLabeller({ series }: Chart, { locale }: Words): (ms: number) => string {
  const isLong = series.some(({ points }) => (points.at(-1)?.[0] ?? 0) - (points[0]?.[0] ?? 0) > 150 * DAY_MS);
  return (ms) => {
    const date = new Date(ms);
    const write = (parts: Intl.DateTimeFormatOptions): string =>
      date.toLocaleString(locale, { ...parts, timeZone: "UTC" });
    if (ms % DAY_MS !== 0) return write({ timeStyle: ms % 60_000 === 0 ? "short" : "medium" });
    return write(
      isLong && date.getUTCDate() === 1 ? { year: "numeric", month: "short" } : { month: "short", day: "numeric" },
    );
  };
}
