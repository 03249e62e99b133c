import { act, fireEvent, screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { session, turn } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";
import { openTurn, openWindow } from "./support/window";

const box = () => screen.getByTestId("question");

it("breaks the line on Shift+Enter and sends on Enter", async () => {
  const { host, user } = await openWindow(scriptedHost([session("a", [turn()])]));
  host.ask.mockResolvedValue("a");
  await user.keyboard("one{Shift>}{Enter}{/Shift}two{Enter}");
  expect(host.ask).toHaveBeenCalledExactlyOnceWith({
    session: null,
    question: "one\ntwo",
    attachments: [],
    offline: false,
    scope: "both",
  });
  expect(await screen.findByTestId("turn")).toBeVisible();
  expect(box()).toHaveValue("");
});

it.each([
  ["during the composition", { isComposing: true, keyCode: 13 }],
  ["after the composition, as in WebKit", { isComposing: false, keyCode: 229 }],
])("sends nothing on the Enter that confirms a candidate %s", async (_, key) => {
  const { host } = await openWindow();
  fireEvent.change(box(), { target: { value: "潮汐" } });
  fireEvent.keyDown(box(), { key: "Enter", ...key });
  expect(host.ask).not.toHaveBeenCalled();
});

it("sends neither a blank question nor the same one twice", async () => {
  const { host, user } = await openWindow();
  host.ask.mockReturnValue(later<string>().promise);
  await user.keyboard("  {Enter}why{Enter}{Enter}");
  expect(host.ask).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ question: "why" }));
});

it("keeps a rejected question with its attachments, and says why", async () => {
  const { host, user } = await openWindow();
  host.pickFiles.mockResolvedValue(["/docs/scan.pdf"]);
  host.ask.mockRejectedValue({ code: "unsupported_content", params: { name: "scan.pdf", kind: "PDF" } });
  await user.click(screen.getByTestId("attach"));
  await user.keyboard("Summarise{Enter}");
  expect(await screen.findByTestId("problem")).toHaveTextContent("scan.pdf is not in a format");
  expect(box()).toHaveValue("Summarise");
  await user.click(screen.getByRole("button", { name: "Remove scan.pdf" }));
  expect(screen.queryByTestId("problem")).toBeNull();
});

it("attaches each dropped file once", async () => {
  const { host } = await openWindow();
  act(() => host.drag({ type: "enter" }));
  expect(screen.getByText("Drop to attach")).toBeVisible();
  act(() => host.drag({ type: "drop", paths: ["C:\\docs\\a.md", "C:\\docs\\a.md"] }));
  expect(screen.queryByText("Drop to attach")).toBeNull();
  expect(screen.getAllByText("a.md")).toHaveLength(1);
});

it("offers Stop in place of Send while a turn runs", async () => {
  const { host, user } = await openTurn({ status: "running" });
  await user.type(box(), "next{Enter}");
  expect(host.ask).not.toHaveBeenCalled();
  await user.click(screen.getByTestId("stop"));
  expect(host.stop).toHaveBeenCalledWith("a");
  expect(box()).toHaveValue("next");
});

it("keeps each session's unsent text apart", async () => {
  const { user } = await openTurn({});
  await user.type(box(), "later");
  await user.click(screen.getByTestId("new-session"));
  expect(box()).toHaveValue("");
  await user.click(screen.getByTestId("session"));
  expect(box()).toHaveValue("later");
});

it("keeps the context menu for text, and hides the browser's own elsewhere", async () => {
  await openWindow();
  expect(fireEvent.contextMenu(screen.getByTestId("question"))).toBe(true);
  expect(fireEvent.contextMenu(screen.getByRole("main"))).toBe(false);
  getSelection()?.selectAllChildren(screen.getByRole("main"));
  expect(fireEvent.contextMenu(screen.getByRole("main"))).toBe(true);
});
