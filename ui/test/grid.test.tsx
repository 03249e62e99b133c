import { act, screen, waitFor } from "@testing-library/react";
import { expect, it } from "vitest";
import type { Grid } from "../src/bindings/Grid";
import { chartOf } from "../src/grid/cells";
import { createWords } from "../src/words/words";
import { session, turn } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openWindow } from "./support/window";

function row(source: number, amount: [number, string] | null, verdict = "supported") {
  const check = { verdict, is_claim: true, flags: [], differences: [], evidence: [] };
  const cell = amount && { value: amount.join(" "), amount, check };
  return { source, snapshot: source, title: `Lease ${source}`, cells: [cell] };
}

const gridOf = (rows: unknown[]) =>
  ({ columns: [{ key: "Notice? [number]", question: "Notice?", kind: { type: "number" } }], rows }) as Grid;
const values = () => screen.getAllByTestId("grid-cell").map((cell) => cell.querySelector("span")?.textContent);

async function openGrid(rows: unknown[]) {
  const host = scriptedHost([session("a", [turn({ job: "grid", has_grid: true })])]);
  host.readGrid.mockResolvedValue(gridOf(rows));
  const window = await openWindow(host);
  await window.user.click(screen.getByTestId("session"));
  await screen.findByTestId("grid");
  return window;
}

it("fills in as rows come, sorts by number with empty cells last, and filters", async () => {
  const { host, user } = await openGrid([row(1, [100, "days"]), row(2, null), row(3, null)]);
  act(() => host.emit({ type: "grid_row", session: "a", row: row(3, [9, "days"]), done: 1, total: 2 }));
  await waitFor(() => expect(screen.getByTestId("grid-progress")).toHaveTextContent("Read 2 of 3"));
  await user.click(screen.getByRole("button", { name: "Notice?" }));
  expect(values()).toEqual(["9 days", "100 days", "Not read yet"]);
  await user.type(screen.getByTestId("grid-filter"), "lease 100");
  expect(values()).toEqual(["100 days"]);
});

it("draws few of many rows, and reaches the last by keyboard", async () => {
  const { user } = await openGrid(Array.from({ length: 2000 }, (_, place) => row(place + 1, [place, "days"])));
  screen.getAllByTestId("grid-cell")[0].focus();
  await user.keyboard("{End}");
  expect(document.activeElement).toHaveTextContent("1999 days");
  expect(values().length).toBeLessThan(50);
});

it("charts each unit apart, and no value that failed the check", () => {
  const grid = gridOf([row(1, [30, "days"]), row(2, [3, "months"]), row(3, [999, "days"], "unsupported")]);
  const chart = chartOf(grid, 0, createWords("en"));
  expect(chart?.x.categories).toEqual(["Lease 1", "Lease 2"]);
  expect(chart?.series.map(({ name }) => name)).toEqual(["days", "months"]);
});
