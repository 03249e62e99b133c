import { screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { session, turn } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openTurn, openWindow } from "./support/window";

it("exports the session, and says where it went", async () => {
  const { host, user } = await openTurn({});
  host.exportSession.mockResolvedValue("/docs/tides.json");
  await user.click(screen.getByTestId("export-menu"));
  expect(screen.getAllByRole("menuitem")).toHaveLength(8);
  await user.click(screen.getByTestId("export-json"));
  expect(host.exportSession).toHaveBeenCalledWith("a", "json", {});
  expect(await screen.findByText("Exported to /docs/tides.json")).toBeVisible();
});

it("exports one answer in any format but JSON, and names no file for a print", async () => {
  const { host, user } = await openTurn({ id: 4, answer: "The Moon." });
  host.exportSession.mockResolvedValue(null);
  await user.click(screen.getByTestId("export-turn-menu"));
  expect(screen.queryByTestId("export-json")).toBeNull();
  await user.click(screen.getByTestId("export-pdf"));
  expect(host.exportSession).toHaveBeenCalledWith("a", "pdf", { turn: 4 });
  expect(screen.queryByText(/Exported/)).toBeNull();
});

it("backs up all sessions", async () => {
  const { host, user } = await openTurn({});
  host.exportAll.mockResolvedValue("/docs/backup");
  await user.click(screen.getByTestId("backup-menu"));
  await user.click(screen.getByTestId("export-all"));
  expect(await screen.findByText("Exported to /docs/backup")).toBeVisible();
});

it("opens what was imported, and does nothing if that was cancelled", async () => {
  const { host, user } = await openWindow(scriptedHost([session("b", [turn()])]));
  host.importSessions
    .mockResolvedValueOnce({ sessions: [], changed: 0 })
    .mockResolvedValueOnce({ sessions: ["b", "a"], changed: 1 });
  await user.click(screen.getByTestId("backup-menu"));
  await user.click(screen.getByTestId("import"));
  expect(host.openSession).not.toHaveBeenCalled();
  await user.click(screen.getByTestId("backup-menu"));
  await user.click(screen.getByTestId("import"));
  expect(await screen.findByTestId("turn")).toBeVisible();
  expect(screen.getByText("Imported 1 session")).toBeVisible();
});
