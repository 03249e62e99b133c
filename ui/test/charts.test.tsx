import { act, screen, waitFor } from "@testing-library/react";
import { expect, it, vi } from "vitest";
import type { Chart } from "../src/bindings/Chart";
import type { Step } from "../src/bindings/Step";
import { toSvg } from "../src/charts/draw";
import { FILE_LOOK } from "../src/charts/look";
import { slicesOf } from "../src/charts/points";
import { tooltip } from "../src/charts/tooltip";
import { createWords } from "../src/words/words";
import { chart } from "./support/data";
import { call, turnEvent } from "./support/fixtures";
import { openTurn } from "./support/window";

const FILE = "charts/sunshine.svg";
const MARKUP = "<b>bold</b>";
const words = createWords("en");
const field = screen.getByTestId;
const drawn = (): Element | null => field("chart").querySelector("[role=img] svg");
const steps = (chart: Chart): Step[] => [
  call({ tool: "make_chart", files: [FILE], exhibits: [{ type: "chart", chart, file: FILE }] }),
];

// jsdom does no layout.
vi.spyOn(Element.prototype, "clientWidth", "get").mockReturnValue(600);
vi.spyOn(Element.prototype, "clientHeight", "get").mockReturnValue(320);

it("draws a chart once while the turn goes on, and does not list its file", async () => {
  const { host } = await openTurn({ status: "running", steps: steps(chart()) });
  await waitFor(() => expect(drawn()).toHaveTextContent("sunshine (h)"));
  const before = drawn();
  await act(async () => host.emit(turnEvent("a", { steps: steps(chart()) })));
  expect(drawn()).toBe(before);
  expect(screen.getByRole("img", { name: "Line chart: Sunshine" })).toBeVisible();
  expect(screen.queryByTestId("file")).toBeNull();
});

it("shows its points, with dates and gaps", async () => {
  const { user } = await openTurn({ steps: steps(chart()) });
  await user.click(field("chart-data"));
  const rows = await screen.findAllByTestId("table-row");
  expect(rows.map((row) => row.textContent)).toEqual(["2024-03-014.5", "2024-03-02—", "2024-03-037"]);
});

it("saves an SVG with its title, in UTF-8", async () => {
  const { host, user } = await openTurn({ steps: steps(chart({ title: "日照" })) });
  host.saveChart.mockResolvedValue("/home/me/sunshine.svg");
  await user.click(field("chart-save"));
  await user.click(field("chart-save-svg"));
  await screen.findByText("Saved to /home/me/sunshine.svg");
  const [name, content = ""] = host.saveChart.mock.calls[0] ?? [];
  expect(name).toBe("sunshine.svg");
  expect(new TextDecoder().decode(Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)))).toContain("日照");
});

it.each(["line", "bar", "stacked_bar", "area", "scatter", "histogram", "pie", "heatmap"] as const)(
  "keeps labels as text in a %s",
  (kind) => {
    const x = { label: MARKUP, unit: null, scale: "category" as const, categories: [MARKUP, "b", "c"] };
    const series: Chart["series"] = [{ name: MARKUP, points: [2, null, 3].map((y, place) => [place, y]) }];
    const svg = new DOMParser().parseFromString(toSvg(chart({ kind, x, series }), words), "image/svg+xml");
    expect(svg.querySelector("b, parsererror")).toBeNull();
    expect(svg.documentElement.textContent).toContain(MARKUP);
  },
);

it("keeps labels as text in a tooltip", () => {
  const write = tooltip(chart(), FILE_LOOK, words).formatter as (params: unknown) => HTMLElement;
  expect(write({ data: { point: [0, 2], series: MARKUP } }).textContent).toBe(`1970-01-01${MARKUP}2 h`);
});

it("loses no point where an x comes twice", () => {
  const series: Chart["series"] = [{ name: "a", points: [5, 6].map((y) => [1, y]) }];
  expect(slicesOf(chart({ series })).map(({ values }) => values)).toEqual([[5], [6]]);
});
