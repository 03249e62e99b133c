import { act, fireEvent, screen } from "@testing-library/react";
import { expect, it, onTestFinished, vi } from "vitest";
import { settingsView } from "./support/fixtures";
import { openSettings, openTurn, openWindow } from "./support/window";

it("zooms a step for each key, however fast they come", async () => {
  const { host } = await openWindow();
  host.saveInterface.mockImplementation(async (form) => settingsView({ interface: form }));
  await act(async () => {
    for (const key of ["=", "+", "-", "0", "0"]) fireEvent.keyDown(document.body, { key, ctrlKey: true });
  });
  expect(host.saveInterface.mock.calls.map(([{ zoom }]) => zoom)).toEqual([110, 125, 110, 100]);
});

it("takes Cmd on macOS, and leaves Ctrl to the text fields there", async () => {
  const platform = vi.spyOn(navigator, "platform", "get").mockReturnValue("MacIntel");
  onTestFinished(() => platform.mockRestore());
  await openWindow();
  expect(fireEvent.keyDown(document.body, { key: "b", ctrlKey: true })).toBe(true);
  expect(fireEvent.keyDown(document.body, { key: "b", metaKey: true })).toBe(false);
  expect(screen.getByTestId("history-search")).not.toBeVisible();
});

it("shows a hidden sidebar to search the history", async () => {
  const { host, user } = await openWindow();
  await user.click(screen.getByTestId("toggle-sidebar"));
  act(() => host.choose("search_history"));
  expect(screen.getByTestId("history-search")).toBeVisible();
  expect(screen.getByTestId("history-search")).toHaveFocus();
});

it("opens the export menu and the list of shortcuts", async () => {
  const { user } = await openTurn({});
  await user.keyboard("{Control>}/{/Control}");
  expect(screen.getByText("Find Previous").parentElement).toHaveTextContent("Ctrl+Shift+GShift+F3");
  await user.keyboard("{Escape}");
  expect(screen.getByTestId("question")).toHaveFocus();
  await user.keyboard("{Control>}e{/Control}");
  expect(screen.getByTestId("export-json")).toBeVisible();
});

it("opens the settings at the same page by the key as by the button", async () => {
  const { user } = await openSettings();
  const byButton = screen.getByRole("tab", { selected: true }).textContent;
  await user.keyboard("{Escape}{Control>},{/Control}");
  expect(screen.getByRole("tab", { selected: true }).textContent).toBe(byButton);
});

it("does nothing unseen behind a dialog", async () => {
  const { host, user } = await openSettings();
  act(() => host.choose("attach"));
  expect(host.pickFiles).not.toHaveBeenCalled();
  await user.keyboard("{Escape}");
  await act(async () => host.choose("attach"));
  expect(host.pickFiles).toHaveBeenCalled();
});
