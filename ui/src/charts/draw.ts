// The only module that loads ECharts, and itself loaded on demand.
import type { EChartsOption } from "echarts";
import { BarChart, CustomChart, HeatmapChart, LineChart, PieChart, ScatterChart } from "echarts/charts";
import {
  DataZoomSliderComponent,
  GridComponent,
  LegendComponent,
  TitleComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from "echarts/components";
import { init, use as register } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import type { Chart } from "../bindings/Chart";
import type { Words } from "../words/words";
import { LABEL_WIDTH } from "./axes";
import { countLines, heightOf, liesFlat } from "./layout";
import { COLOURS, FILE_LOOK, type Look, themeLook } from "./look";
import { plot } from "./series";
import { tooltip } from "./tooltip";

register([
  BarChart,
  CustomChart,
  HeatmapChart,
  LineChart,
  PieChart,
  ScatterChart,
  DataZoomSliderComponent,
  GridComponent,
  LegendComponent,
  TitleComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
  SVGRenderer,
]);

/** A series with more points gets a slider to zoom with. The wheel is left to the page. */
const LONG_SERIES = 60;
const FILE_SIZE = { width: 900, height: 520 };

/** Gives the function that takes the chart away again. */
export function draw(
  container: HTMLElement,
  chart: Chart,
  words: Words,
  onPick: (category: string, series: string) => void,
): () => void {
  const drawing = init(container, null, { renderer: "svg" });
  drawing.on("click", ({ name, seriesName }) => onPick(name, seriesName ?? ""));
  drawing.setOption(optionOf(chart, themeLook(), words));
  const observer = new ResizeObserver(() => drawing.resize());
  observer.observe(container);
  return () => {
    observer.disconnect();
    drawing.dispose();
  };
}

export function toSvg(chart: Chart, words: Words): string {
  const drawing = init(null, null, {
    renderer: "svg",
    ssr: true,
    ...FILE_SIZE,
    height: Math.max(FILE_SIZE.height, (heightOf(chart) ?? 0) + 80),
  });
  try {
    drawing.setOption(optionOf(chart, FILE_LOOK, words));
    return drawing.renderToSVGString();
  } finally {
    drawing.dispose();
  }
}

function optionOf(chart: Chart, look: Look, words: Words): EChartsOption {
  const { kind, series, title } = chart;
  const { ink, muted, rule, paper, font, isFile } = look;
  const hasLegend = kind === "pie" || (kind !== "heatmap" && series.length > 1);
  const zooms =
    !isFile &&
    kind !== "pie" &&
    kind !== "histogram" &&
    !liesFlat(chart) &&
    series.some(({ points }) => points.length > LONG_SERIES);
  // A title is set half as large again as a label.
  const top = isFile ? 20 + 20 * countLines(title, FILE_SIZE.width / 1.5) : 0;
  // A file's legend cannot be paged through, so it wraps.
  const legendLines = isFile ? Math.ceil(series.length / 6) : 1;
  return {
    animation: false,
    useUTC: true,
    color: COLOURS,
    backgroundColor: isFile ? paper : "transparent",
    textStyle: { fontFamily: font },
    title: {
      show: isFile,
      text: title,
      top: 8,
      textStyle: { color: ink, fontSize: 16, width: FILE_SIZE.width - 40, overflow: "break" },
    },
    grid: { top: top + 36 + (hasLegend ? 24 * legendLines : 0), right: 24, bottom: zooms ? 84 : 48, left: 48 },
    legend: {
      show: hasLegend,
      type: isFile ? "plain" : "scroll",
      top,
      itemWidth: 16,
      itemHeight: 10,
      textStyle: { color: ink, width: LABEL_WIDTH, overflow: "truncate" },
      inactiveColor: rule,
      pageIconColor: ink,
      pageIconInactiveColor: rule,
      pageTextStyle: { color: muted },
    },
    tooltip: tooltip(chart, look, words),
    dataZoom: zooms
      ? [
          {
            type: "slider",
            bottom: 8,
            height: 20,
            showDetail: false,
            brushSelect: false,
            borderColor: rule,
            fillerColor: "#99999933",
          },
        ]
      : [],
    ...plot(chart, look, words),
  };
}
