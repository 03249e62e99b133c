import { act, fireEvent, screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { session, turn, turnEvent } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openTurn, openWindow } from "./support/window";

it("edits an earlier question in place, and not on an input method's Enter", async () => {
  const { host, user } = await openWindow(scriptedHost([session("a", [turn(), turn({ id: 5, previous: 1 })])]));
  await user.click(screen.getByTestId("session"));
  host.ask.mockResolvedValue("a");
  await user.click(screen.getAllByTestId("edit-question")[0] as HTMLElement);
  await user.keyboard(" Twice?");
  fireEvent.keyDown(screen.getByTestId("edit-question-field"), { key: "Enter", keyCode: 229 });
  expect(host.ask).not.toHaveBeenCalled();
  await user.keyboard("{Enter}");
  const question = "Why are there tides? Twice?";
  expect(host.ask).toHaveBeenCalledWith(expect.objectContaining({ question, replaces: 1 }));
  await act(async () => host.emit(turnEvent("a", { id: 9, question, versions: [1, 9], status: "running" })));
  expect(screen.getByTestId("version-count")).toHaveTextContent("2 / 2");
  await user.click(screen.getByTestId("version-previous"));
  expect(host.showTurn).not.toHaveBeenCalled();
});

it("keeps an edit that was refused, and Escape gives the focus back", async () => {
  const { user } = await openTurn({});
  await user.click(screen.getByTestId("edit-question"));
  await user.keyboard("!{Enter}");
  expect(screen.getByTestId("edit-question-field")).toHaveValue("Why are there tides?!");
  await user.keyboard("{Escape}");
  expect(screen.getByTestId("edit-question")).toHaveFocus();
});

it("switches to another version with its follow-ups, and keeps the focus", async () => {
  const { host, user } = await openTurn({ id: 9, versions: [1, 9] });
  host.showTurn.mockResolvedValue(session("a", [turn({ versions: [1, 9] }), turn({ id: 5, previous: 1 })]));
  await user.click(screen.getByTestId("version-previous"));
  expect(host.showTurn).toHaveBeenCalledWith("a", 1);
  expect(screen.getAllByTestId("turn")).toHaveLength(2);
  expect(screen.getByTestId("version-count")).toHaveTextContent("1 / 2");
  expect(screen.getByTestId("version-previous")).toHaveFocus();
});
