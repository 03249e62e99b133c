import type { TooltipComponentOption } from "echarts";
import type { Chart } from "../bindings/Chart";
import type { Words } from "../words/words";
import type { Look } from "./look";
import { xReader } from "./points";

/** Each drawn item carries its point, whatever its kind has made of the values. */
export interface Item {
  point: [number, number | null];
  series: string;
}

export function tooltip(chart: Chart, look: Look, { t, locale }: Words): TooltipComponentOption {
  const readX = xReader(chart);
  const { format } = new Intl.NumberFormat(locale, { maximumSignificantDigits: 10 });
  const withUnit = (text: string | number, unit: string | null): string => `${text} ${unit ?? ""}`.trim();
  return {
    trigger: ["line", "area", "bar", "stacked_bar"].includes(chart.kind) ? "axis" : "item",
    confine: true,
    backgroundColor: look.paper,
    borderColor: look.rule,
    textStyle: { color: look.ink, fontSize: 12 },
    // Elements, since ECharts would take a string for HTML, and labels come from files and pages.
    formatter(params) {
      const box = element("div", "");
      box.className = "chart-tooltip";
      for (const { data, color } of [params].flat()) {
        const {
          point: [x, y],
          series,
        } = data as unknown as Item;
        if (!box.firstChild) box.append(element("strong", withUnit(readX(x), chart.x.unit)));
        const swatch = element("i", "");
        swatch.style.background = String(color);
        box.append(
          swatch,
          element("span", series),
          element("b", y === null ? t("table-gap") : withUnit(format(y), chart.y.unit)),
        );
      }
      return box;
    },
  };
}

function element(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}
