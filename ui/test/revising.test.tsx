import { act, screen, within } from "@testing-library/react";
import { expect, it } from "vitest";
import type { Block } from "../src/bindings/Block";
import type { Turn } from "../src/bindings/Turn";
import { session, turn } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openWindow } from "./support/window";

const STYLE = { bold: false, italic: false, strike: false, code: false, link: null };
const saying = (text: string): Block[] => [
  { type: "paragraph", sentences: [{ index: 0, content: [{ type: "text", text, style: STYLE }] }] },
];
const revision = (changes: Partial<Turn>): Turn =>
  turn({
    id: 9,
    previous: 1,
    job: "revise",
    question: "Shorter",
    revision: { original: 1, number: 2, report: null },
    ...changes,
  });

async function open(...later: Turn[]) {
  const host = scriptedHost([session("a", [turn({ id: 1, blocks: saying("The first.") }), ...later])]);
  host.readPart.mockResolvedValue("The first.");
  host.ask.mockResolvedValue("a");
  const window = await openWindow(host);
  await window.user.click(screen.getByTestId("session"));
  await screen.findByTestId("turn");
  return window;
}

it("shows the newest version in the first one's place, and can go back", async () => {
  const { host, user } = await open(revision({ blocks: saying("The second.") }));
  expect(screen.getByTestId("answer").textContent).toBe("The second.");
  await user.click(screen.getByTestId("revised-previous"));
  expect(screen.getByTestId("answer").textContent).toBe("The first.");
  await user.click(screen.getByTestId("restore-version"));
  expect(host.ask.mock.lastCall?.[0].revision).toEqual({
    base: 1,
    part: { type: "whole" },
    change: { type: "restore" },
  });
});

it("keeps the text and tells why, if a revision fails", async () => {
  await open(revision({ blocks: [], status: "failed", error: { code: "no_source_found" } }));
  expect(screen.getByTestId("answer").textContent).toBe("The first.");
  expect(within(screen.getByTestId("revision-status")).getByTestId("problem").dataset.code).toBe("no_source_found");
});

it("keeps an edit by hand when its dialog is closed or the edit is refused", async () => {
  const { host, user } = await open();
  await user.click(screen.getByTestId("revise"));
  await user.click(screen.getByTestId("revision-way-hand"));
  await user.type(screen.getByTestId("revision-text"), " Mine.");
  await user.keyboard("{Escape}");
  await user.click(screen.getByTestId("revise"));
  host.ask.mockRejectedValue({ code: "no_such_passage" });
  await user.click(screen.getByTestId("revision-send"));
  await act(async () => {});
  expect(host.ask.mock.lastCall?.[0].revision?.change).toEqual({ type: "edit", text: "The first. Mine." });
  expect(screen.getByTestId<HTMLTextAreaElement>("revision-text").value).toBe("The first. Mine.");
});
