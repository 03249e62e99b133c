import { act, screen, within } from "@testing-library/react";
import { expect, it } from "vitest";
import type { WorkspaceFile } from "../src/bindings/WorkspaceFile";
import { call, session, turn, turnEvent } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openTurn, openWindow } from "./support/window";

const FILES: WorkspaceFile[] = [
  { path: "uploads/tides.csv", bytes: 12_400, can_open: true },
  { path: "run.sh", bytes: 80, can_open: false },
];
const field = screen.getByTestId;
const rows = (): (string | null)[] => screen.queryAllByTestId("file").map((row) => row.textContent);

it("teaches while it is empty, and fills as calls finish", async () => {
  const { host, user } = await openTurn({ status: "running", steps: [call({ status: null })] });
  await user.click(field("show-files"));
  expect(field("session-files")).toHaveTextContent(/No files yet.*Try attaching a CSV/);
  host.listFiles.mockResolvedValue(FILES);
  await act(async () => host.emit(turnEvent("a", { status: "running", steps: [call()] })));
  expect(rows()).toEqual(["uploads/tides.csv12 kBOpenSave as…", "run.sh80 BSave as…"]);
  await user.click(within(field("session-files")).getByTestId("open-workspace"));
  expect(host.openWorkspace).toHaveBeenCalledWith("a");
});

it("opens a turn's new file only where that is allowed, and reports a refusal", async () => {
  const { host, user } = await openTurn({ status: "running" });
  host.listFiles.mockResolvedValue(FILES);
  await act(async () => host.emit(turnEvent("a", { steps: [call({ files: FILES.map(({ path }) => path) })] })));
  host.openFile.mockRejectedValue({ code: "file_not_opened", params: { path: "uploads/tides.csv" } });
  await user.click(field("open-file"));
  expect(host.openFile).toHaveBeenCalledWith("a", "uploads/tides.csv");
  expect(field("problem")).toHaveAttribute("data-code", "file_not_opened");
});

it("names the cause when the files cannot be listed", async () => {
  const { host, user } = await openTurn({});
  host.listFiles.mockRejectedValue({ code: "internal", params: { detail: "no access" } });
  await user.click(field("show-files"));
  expect(field("session-files")).toHaveTextContent("no access");
});

it("never lists one session's files in another", async () => {
  const host = scriptedHost([session("a", [turn()]), session("b", [turn()])]);
  const slow = later<WorkspaceFile[]>();
  host.listFiles.mockImplementation(async (session) => (session === "a" ? slow.promise : []));
  const { user } = await openWindow(host);
  await user.click(screen.getByText("Title a"));
  await user.click(screen.getByText("Title b"));
  await user.click(field("show-files"));
  await act(async () => slow.resolve(FILES));
  expect(rows()).toEqual([]);
});
