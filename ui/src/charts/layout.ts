// How much room a chart needs. It loads nothing of ECharts, so that the room is there before the chart is.

import type { Chart } from "../bindings/Chart";

/** In pixels. */
export const NAME_WIDTH = 190;
const LETTER = 7;
const LINE = 15;
/** The names under upright bars have about this much room in the narrowest window. */
const UPRIGHT_ROOM = 400;

function widthOf(text: string): number {
  return [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1) * LETTER, 0);
}

/** Bars lie flat where their names would not all fit under them. */
export function liesFlat({ kind, x }: Chart): boolean {
  const widest = Math.max(...x.categories.map(widthOf));
  return (kind === "bar" || kind === "stacked_bar") && (widest + 6) * x.categories.length > UPRIGHT_ROOM;
}

/** In pixels. Null for a chart of the usual height. */
export function heightOf(chart: Chart): number | null {
  if (!liesFlat(chart)) return null;
  const lines = Math.ceil((1.15 * Math.max(...chart.x.categories.map(widthOf))) / NAME_WIDTH);
  const abreast = chart.kind === "bar" ? chart.series.length : 1;
  return 130 + chart.x.categories.length * (Math.max(lines * LINE, abreast * 8) + 8);
}

export function countLines(text: string, room: number): number {
  return Math.max(1, Math.ceil(widthOf(text) / room));
}
