import { act, fireEvent, screen, within } from "@testing-library/react";
import { expect, it, vi } from "vitest";
import type { Block } from "../src/bindings/Block";
import { cite, evidence, paragraph, source, text, turnEvent } from "./support/fixtures";
import { researching } from "./support/research";
import { openTurn } from "./support/window";

const heading = (words: string): Block => ({ type: "heading", index: 1_000_000, level: 2, content: [text(words)] });
const SOURCES = [1, 2, 3, 4, 5].map((id) => source(id));
const FINDING = {
  branch: 1,
  text: "The range is 16 m.",
  evidence: [evidence(1, "It reaches 16 m."), evidence(2, "A range of 16 m."), evidence(3, "A range of 16 m.")],
  support: [[1], [2, 3, 4]],
  conflicts: [evidence(5, "It never passes <b>12 m</b>.")],
};
const REPORT = researching(
  { phase: "done", findings: [FINDING], report: "reports/tides.md", cut_short: "time" },
  {
    status: "done",
    answer: "## Summary",
    blocks: [heading("Summary"), paragraph(0, text("The Moon."), cite(1)), heading("Fundy")],
  },
);

async function openReport(): ReturnType<typeof openTurn> {
  const window = await openTurn(REPORT, SOURCES);
  await window.user.click(screen.getByTestId("open-report"));
  return window;
}

it("opens a report that finishes while it is watched, and leaves the keys to the question box", async () => {
  const { host, user } = await openTurn(researching());
  host.listFiles.mockResolvedValue([{ path: "reports/tides.md", bytes: 9, can_open: true }]);
  act(() => host.emit(turnEvent("a", REPORT, SOURCES)));
  expect(screen.getByRole("heading", { level: 1 })).toHaveTextContent("Why are there tides?");
  expect(screen.getByTestId("cut-short")).toHaveTextContent("within the time");
  expect(screen.getByTestId("question")).toHaveFocus();
  await user.click(await screen.findByTestId("open-file"));
  expect(host.openFile).toHaveBeenCalledWith("a", "reports/tides.md");

  await user.click(screen.getByTestId("close-report"));
  expect(screen.getByTestId("open-report")).toHaveFocus();
  act(() => host.emit(turnEvent("a", REPORT, SOURCES)));
  expect(screen.queryByTestId("report-view")).toBeNull();
});

it("has an outline that leads to a section and follows the scroll", async () => {
  const { user } = await openReport();
  const outline = within(screen.getByTestId("outline"));
  const labels = outline.getAllByTestId("outline-entry").map((entry) => entry.textContent);
  expect(labels).toEqual(["Summary", "Fundy", "Key findings", "References"]);
  await user.click(outline.getByRole("button", { name: "Fundy" }));
  expect(screen.getByRole("heading", { name: "Fundy" })).toHaveFocus();

  vi.spyOn(screen.getByRole("heading", { name: "References" }), "getBoundingClientRect").mockReturnValue({
    top: 500,
  } as DOMRect);
  const scroller = screen.getByRole("region", { name: "Report" });
  Object.defineProperty(scroller, "scrollHeight", { value: 2000 });
  fireEvent.scroll(scroller, { target: { scrollTop: 300 } });
  expect(outline.getByRole("button", { current: "location" })).toHaveTextContent("Key findings");
});

it("counts copies once, and gives both sides of a disagreement", async () => {
  const { host, user } = await openReport();
  expect(screen.getByTestId("finding")).toHaveAttribute("data-independent", "2");
  expect(screen.getByTestId("finding-copies")).toHaveTextContent("3 copies or pages of one site, counted once234");
  const conflict = screen.getByTestId("finding-conflict");
  expect(conflict).toHaveTextContent(/Agrees.*It reaches 16 m.*Disagrees.*<b>12 m<\/b>/);
  expect(within(conflict).getAllByTestId("quoted")).toHaveLength(3);
  await user.click(within(conflict).getByRole("button", { name: /Source 5/ }));
  expect(host.openSnapshot).toHaveBeenCalledWith("a", 5, [FINDING.conflicts[0]?.span]);
});

it("goes back to the conversation for a follow-up", async () => {
  const { host } = await openReport();
  act(() => host.emit(turnEvent("a", { id: 9, previous: 1, status: "running" }, SOURCES)));
  expect(screen.getAllByTestId("turn")).toHaveLength(2);
});
