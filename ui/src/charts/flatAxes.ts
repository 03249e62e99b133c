import type { EChartsOption, XAXisComponentOption } from "echarts";
import type { Chart } from "../bindings/Chart";
import type { Words } from "../words/words";
import { styleOf, yAxis } from "./axes";
import { NAME_WIDTH } from "./layout";
import type { Look } from "./look";

/** The axes of bars that lie flat: every name down the side, and the values along the bottom. */
export function flatAxes(chart: Chart, look: Look, words: Words): Pick<EChartsOption, "xAxis" | "yAxis"> {
  const style = styleOf(look);
  const values = {
    ...yAxis(chart, look, words),
    nameLocation: "middle",
    nameGap: 28,
    nameTextStyle: style.nameTextStyle,
  };
  return {
    xAxis: values as XAXisComponentOption,
    yAxis: {
      ...style,
      type: "category",
      inverse: true,
      data: chart.x.categories,
      splitLine: { show: false },
      axisLabel: { color: look.muted, interval: 0, width: NAME_WIDTH, overflow: "break" },
    },
  };
}
