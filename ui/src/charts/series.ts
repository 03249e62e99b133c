// What each kind of chart draws.
import type { EChartsOption, SeriesOption } from "echarts";
import type { Chart } from "../bindings/Chart";
import type { Series } from "../bindings/Series";
import type { Words } from "../words/words";
import { styleOf, xAxis, yAxis } from "./axes";
import { flatAxes } from "./flatAxes";
import { liesFlat } from "./layout";
import { COLOURS, type Look, RAMP, SOLID_LINES } from "./look";
import { axisTitle, slicesOf, xReader } from "./points";
import type { Item } from "./tooltip";

/** A line with more has dots only where a point stands alone between gaps. */
const MOST_DOTS = 60;

export function plot(chart: Chart, look: Look, words: Words): EChartsOption {
  if (chart.kind === "pie") return pie(chart, look);
  if (chart.kind === "heatmap") return heatmap(chart, look, words);
  const all = chart.kind === "stacked_bar" ? aligned(chart) : chart.series;
  if (liesFlat(chart)) {
    const series = all.map((one, place) => ({ ...marks(chart, one, place), encode: { x: 1, y: 0 } }) as SeriesOption);
    return { ...flatAxes(chart, look, words), series };
  }
  return {
    xAxis: xAxis(chart, look, words),
    yAxis: yAxis(chart, look, words),
    series: all.map((series, place) => marks(chart, series, place)),
  };
}

function itemsOf({ name, points }: Series, { y }: Chart): (Item & { value: Item["point"] })[] {
  // A log scale has no place for zero or less.
  const placed = (height: number | null): number | null =>
    y.scale === "log" && height !== null && height <= 0 ? null : height;
  return points.map((point) => ({ point, series: name || y.label, value: [point[0], placed(point[1])] }));
}

/** Off a category axis, ECharts stacks by position in the list, so every series needs every x. */
function aligned(chart: Chart): Series[] {
  const slices = slicesOf(chart);
  return chart.series.map(({ name }, place) => ({
    name,
    points: slices.map(({ x, values }) => [x, values[place] ?? null]),
  }));
}

function marks(chart: Chart, series: Series, place: number): SeriesOption {
  const data = itemsOf(series, chart);
  const shared = { name: series.name, data };
  const isGap = (index: number): boolean => (data[index]?.value[1] ?? null) === null;
  switch (chart.kind) {
    case "bar":
    case "stacked_bar":
      return { ...shared, type: "bar", barMaxWidth: 56, stack: chart.kind === "stacked_bar" ? "all" : undefined };
    case "scatter":
      return { ...shared, type: "scatter", symbolSize: data.length > 500 ? 4 : 8 };
    case "histogram":
      return { ...shared, ...bins(chart.bin_width ?? 1) };
    default:
      return {
        ...shared,
        type: "line",
        symbolSize: 5,
        showAllSymbol: true,
        symbol: (_, { dataIndex: index }) =>
          data.length <= MOST_DOTS || (isGap(index - 1) && isGap(index + 1)) ? "circle" : "none",
        lineStyle: { type: place < SOLID_LINES ? "solid" : "dashed" },
        areaStyle: chart.kind === "area" ? { opacity: 0.25 } : undefined,
      };
  }
}

/** ECharts centres a bar on its x, while a bin begins there. */
function bins(width: number): Extract<SeriesOption, { type?: "custom" }> {
  return {
    type: "custom",
    clip: true,
    encode: { x: 0, y: 1 },
    renderItem({ coordSys }, api) {
      const [start, count] = [Number(api.value(0)), Number(api.value(1))];
      if (!count) return null;
      const [left = 0, top = 0] = api.coord([start, count]);
      const [right = 0] = api.coord([start + width, count]);
      const area = coordSys as unknown as { y: number; height: number };
      const shape = { x: left, y: top, width: Math.max(right - left - 1, 1), height: area.y + area.height - top };
      return { type: "rect", shape, style: { fill: COLOURS[0] } };
    },
  };
}

function pie(chart: Chart, { ink, paper }: Look): EChartsOption {
  const readX = xReader(chart);
  const items = chart.series.flatMap((series) => itemsOf(series, chart)).filter(({ point }) => point[1] !== null);
  return {
    series: {
      type: "pie",
      radius: "62%",
      center: ["50%", "55%"],
      percentPrecision: 1,
      itemStyle: { borderColor: paper, borderWidth: 1 },
      label: { color: ink, formatter: ({ name, percent }) => `${name} ${percent}%` },
      data: items.map((item) => ({ ...item, name: String(readX(item.point[0])), value: item.point[1] ?? 0 })),
    },
  };
}

function heatmap(chart: Chart, look: Look, words: Words): EChartsOption {
  const readX = xReader(chart);
  const places = new Map([...new Set(slicesOf(chart).map(({ x }) => x))].map((x, place) => [x, place]));
  const isLog = chart.y.scale === "log";
  const data = chart.series.flatMap((series, row) =>
    itemsOf(series, chart).flatMap(({ value: [x, y], ...item }) =>
      y === null ? [] : [{ ...item, value: [places.get(x) ?? 0, row, isLog ? Math.log10(y) : y] }],
    ),
  );
  const levels = data.map(({ value }) => value[2] ?? 0).sort((one, other) => one - other);
  const [min, max] = [levels[0] ?? 0, levels.at(-1) ?? 1];
  const { format } = new Intl.NumberFormat(words.locale, { maximumSignificantDigits: 4 });
  const write = (level: number): string => format(isLog ? 10 ** level : level);
  const categories = [...places.keys()].map((x) => String(readX(x)));
  return {
    xAxis: xAxis({ ...chart, x: { ...chart.x, scale: "category", categories } }, look, words),
    yAxis: { ...styleOf(look), type: "category", inverse: true, data: chart.series.map(({ name }) => name) },
    visualMap: {
      min,
      max,
      orient: "horizontal",
      top: look.isFile ? 40 : 0,
      right: 16,
      itemWidth: 10,
      text: [write(max), `${axisTitle(chart.y, words)}   ${write(min)}`],
      formatter: (level) => write(Number(level)),
      textStyle: { color: look.muted },
      inRange: { color: RAMP },
    },
    series: {
      type: "heatmap",
      data,
      itemStyle: { borderColor: look.paper, borderWidth: places.size > MOST_DOTS ? 0 : 1 },
    },
  };
}
