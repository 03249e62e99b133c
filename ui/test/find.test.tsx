import { act, screen, waitFor } from "@testing-library/react";
import { expect, it } from "vitest";
import { phraseMatcher, wordsMatcher } from "../src/find/matching";
import { cite, draftEvent, paragraph, session, source, text, turn } from "./support/fixtures";
import { watchHighlights } from "./support/highlights";
import { scriptedHost } from "./support/host";
import { openTurn, openWindow } from "./support/window";

const count = () => screen.getByTestId("find-count");

it.each([
  [wordsMatcher, "cafe tid", "Décafé, CAFÉS and untidy tides", ["CAFÉ", "tid"]],
  [wordsMatcher, "résumé", "re\u0301sume\u0301", ["re\u0301sume\u0301"]],
  [wordsMatcher, "潮汐 gps", "用GPS测量潮汐的高度", ["GPS", "潮汐"]],
  [wordsMatcher, "(*", "(* a", []],
  [phraseMatcher, "a.b (c", "İ axb (c A.B\n(C", ["A.B\n(C"]],
])("matches by its rule: %#", (matcher, query, within, expected) => {
  expect(matcher(query)(within).map(([start, end]) => within.slice(start, end))).toEqual(expected);
});

it("finds across styles and citations but not blocks, steps round, and closes with Escape", async () => {
  const painted = watchHighlights();
  const blocks = [
    paragraph(0, text("The "), text("full", { bold: true }), cite(1), text(" Moon is full ")),
    paragraph(1, text("moon, and a FULL MOON.")),
  ];
  const { user } = await openTurn({ blocks }, [source(1)]);
  await user.keyboard("{Control>}f{/Control}full moon");
  expect(count()).toHaveTextContent("1 of 2");
  await user.keyboard("{Enter}");
  expect(painted("found-current")).toEqual(["FULL MOON"]);
  await user.keyboard("{F3}");
  expect(count()).toHaveTextContent("1 of 2");
  await user.keyboard("{Shift>}{F3}{/Shift}");
  expect(count()).toHaveTextContent("2 of 2");
  await user.keyboard("{Escape}");
  expect(painted("found")).toEqual([]);
  expect(screen.getByTestId("question")).toHaveFocus();
});

it("counts a formula once, and selects where it cannot paint", async () => {
  const { user } = await openTurn({ blocks: [{ type: "formula", tex: "42" }] });
  await waitFor(() => expect(document.querySelector(".katex-mathml")).not.toBeNull());
  await user.keyboard("{Control>}f{/Control}42{Enter}");
  expect(count()).toHaveTextContent("1 of 1");
  expect(getSelection()?.toString()).toBe("42");
});

it("keeps up with a stream", async () => {
  const { host, user } = await openTurn({ status: "running" });
  await user.keyboard("{Control>}f{/Control}moon");
  expect(count()).toHaveTextContent("No matches");
  act(() => host.emit(draftEvent("a", 0, [paragraph(0, text("Moon"))])));
  await waitFor(() => expect(count()).toHaveTextContent("1 of 1"));
  act(() => host.emit(draftEvent("a", 0, [paragraph(0, text("Moon after moon"))])));
  await waitFor(() => expect(count()).toHaveTextContent("1 of 2"));
});

it("reaches every turn of a long session, which is drawn from its end", async () => {
  const turns = Array.from({ length: 40 }, (_, index) => turn({ id: index + 1, previous: index || null }));
  const { host, user } = await openWindow(scriptedHost([session("a", turns)]));
  const sizes: number[] = [];
  const observer = new MutationObserver(() => sizes.push(screen.queryAllByTestId("turn").length));
  observer.observe(document.body, { childList: true, subtree: true });
  await act(async () => screen.getByTestId("session").click());
  act(() => host.choose("find"));
  await user.keyboard("tides");
  await waitFor(() => expect(count()).toHaveTextContent("of 40"));
  observer.disconnect();
  expect(sizes.find((size) => size > 0)).toBeLessThan(20);
});
