import type { Chart } from "../bindings/Chart";
import type { Words } from "../words/words";

export const CHART_FORMATS = ["png", "svg"] as const;
export type ChartFormat = (typeof CHART_FORMATS)[number];

const PNG_SCALE = 2;

/** The bytes of a chart's file, in base64. */
export async function chartFile(chart: Chart, format: ChartFormat, words: Words): Promise<string> {
  const { toSvg } = await import("./draw");
  const bytes = new TextEncoder().encode(toSvg(chart, words));
  const svg = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return format === "svg" ? svg : toPng(svg);
}

async function toPng(svg: string): Promise<string> {
  const image = new Image();
  // The content security policy refuses blob: addresses.
  image.src = `data:image/svg+xml;base64,${svg}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * PNG_SCALE;
  canvas.height = image.height * PNG_SCALE;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png").replace(/^.*?,/, "");
}
