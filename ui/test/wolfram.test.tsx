import { screen, within } from "@testing-library/react";
import { expect, it } from "vitest";
import type { Pod } from "../src/bindings/Pod";
import type { Step } from "../src/bindings/Step";
import type { WolframResult } from "../src/bindings/WolframResult";
import { linesOf, tableOf } from "../src/exhibits/pods";
import { call } from "./support/fixtures";
import { openTurn } from "./support/window";

const LINK = "https://www.wolframalpha.com/input?i=iron";
const field = screen.getByTestId;

function pod(title: string, text: string, is_primary = false): Pod {
  return { title, is_primary, parts: [{ title: "", text, picture: null }] };
}

function asked(pods: Pod[], changes: Partial<WolframResult> = {}): Step {
  const result = { link: LINK, interpretation: "iron (element)", assumptions: [], pods, ...changes };
  return call({ tool: "wolfram_full", exhibits: [{ type: "wolfram", ...result }] });
}

it("shows how the query was read, the answer and the plots, and folds the rest", async () => {
  const plot = { ...pod("Plot", ""), parts: [{ title: "", text: "", picture: { id: "aa", name: "A parabola" } }] };
  const pods = [pod("Properties", "symbol | Fe\nnumber | 26"), pod("Result", "7.874 g/cm^3", true), plot];
  const { host, user } = await openTurn({ steps: [asked(pods, { assumptions: ["“iron” is an element"] })] });
  const card = within(field("wolfram"));
  expect(field("wolfram")).toHaveTextContent(/iron \(element\).*Assuming “iron” is an element.*7\.874/);
  expect(await card.findByAltText("A parabola")).toBeVisible();
  expect(card.queryByRole("table")).toBeNull();
  await user.click(card.getByRole("button", { name: "1 more section" }));
  expect(card.getAllByRole("cell").map((cell) => cell.textContent)).toEqual(["symbol", "Fe", "number", "26"]);
  await user.click(card.getByRole("link", { name: "Computed by Wolfram|Alpha" }));
  expect(host.openLink).toHaveBeenCalledWith(LINK);
});

it("leads with the first pod when none is primary, and never reads text as markup", async () => {
  await openTurn({ steps: [asked([pod("First", "<b>a</b> *b*"), pod("Second", "c")])] });
  expect(field("pod")).toHaveTextContent("First<b>a</b> *b*");
});

it("keeps worked steps behind the fold, a line each", async () => {
  const result = pod("Result", "x = 2", true);
  result.parts.push({ title: "Possible intermediate steps", text: "Halve both sides:\nx = 2", picture: null });
  const { user } = await openTurn({ steps: [asked([result])] });
  expect(field("wolfram")).not.toHaveTextContent("Halve");
  await user.click(field("wolfram-more-pods"));
  expect(screen.getByText(/Halve/).textContent).toBe("Halve both sides:\nx = 2");
});

it("makes a short answer a compact card, with its credit", async () => {
  await openTurn({ steps: [asked([pod("Result", "42", true)])] });
  expect(field("wolfram")).toHaveAttribute("data-short", "true");
  expect(field("wolfram")).toHaveTextContent(/iron \(element\)Computed by Wolfram\|Alpha42$/);
});

it("folds all but the first two results of a turn", async () => {
  const { user } = await openTurn({ steps: ["1", "2", "3", "4"].map((text) => asked([pod("Result", text)])) });
  expect(screen.getAllByTestId("wolfram")).toHaveLength(2);
  await user.click(screen.getByRole("button", { name: "2 more results from Wolfram|Alpha" }));
  expect(screen.getAllByText("Computed by Wolfram|Alpha")).toHaveLength(4);
});

it("reads a table with an empty corner and a note", () => {
  expect(tableOf(" | Mars\nmoons | 2\n(known)")).toEqual([["", "Mars"], ["moons", "2"], ["(known)"]]);
});

it("takes neither steps nor absolute values for a table", () => {
  const steps = "Take the integral:\n integral |x| dx\nAnswer: | \n | = x |x|/2";
  expect(tableOf(steps)).toBeNull();
  expect(linesOf(steps)).toEqual(["Take the integral:", "integral |x| dx", "Answer:", "= x |x|/2"]);
});
