import type { ReactNode } from "react";
import type { Turn } from "../bindings/Turn";
import { Charts } from "../charts/Charts";
import { callsOf, chartsOf } from "./collect";

/** Makes the function that gives the charts which follow a block of a report. */
export function placedCharts(turn: Turn): (block: number) => ReactNode {
  const { figures = [] } = turn;
  const charts = figures.length > 0 ? chartsOf(callsOf(turn)) : [];
  return (block) => (
    <Charts exhibits={charts.filter(({ file }) => figures.some((one) => one.file === file && one.after === block))} />
  );
}
