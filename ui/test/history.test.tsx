import { act, fireEvent, screen, waitFor, within } from "@testing-library/react";
import { afterEach, describe, expect, it, vi } from "vitest";
import type { FoundSession } from "../src/bindings/FoundSession";
import type { MatchPlace } from "../src/bindings/MatchPlace";
import { call, NOON, paragraph, session, text, turn, turnEvent } from "./support/fixtures";
import { watchHighlights } from "./support/highlights";
import { later, scriptedHost } from "./support/host";
import { openWindow } from "./support/window";

const three = () => scriptedHost(["a", "b", "c"].map((id) => session(id, [turn()])));
const row = (id: string) => screen.getByRole("button", { name: new RegExp(`^Title ${id}`) });
const titles = () => screen.queryAllByTestId("session").map(({ textContent }) => textContent);
const summary = (id: string) => ({ session: id, title: `Title ${id}`, created: NOON, updated: NOON, pinned: false });
const part = (text: string, highlighted = false) => ({ text, highlighted, page: null });

function found(id: string, place: MatchPlace): FoundSession {
  const matches = [{ place, parts: [part("At the "), part("Café", true)] }];
  return { ...summary(id), title_parts: [part(`Title ${id}`)], matches };
}

afterEach(() => vi.useRealTimers());

describe("searching", () => {
  it("opens an answer on a hidden branch, with the words highlighted in that turn only", async () => {
    const painted = watchHighlights();
    const { host, user } = await openWindow(three());
    host.searchHistory.mockResolvedValue([found("b", { in: "answer", turn: 7 })]);
    const blocks = [paragraph(0, text("Decaf at the Café."))];
    host.showTurn.mockResolvedValue(session("b", [turn({ id: 7, blocks }), turn({ id: 9, previous: 7, blocks })]));
    await user.type(screen.getByTestId("history-search"), "caf");
    expect(await screen.findByTestId("history-match")).toHaveTextContent("AnswerAt the Café");
    await user.keyboard("{ArrowDown}{ArrowDown}{Enter}");
    expect(host.showTurn).toHaveBeenCalledWith("b", 7);
    await waitFor(() => expect(painted("found")).toEqual(["Caf"]));
    expect(screen.getAllByTestId("turn")[0]).toHaveFocus();
    await user.keyboard("{Control>}k{/Control}{Escape}");
    expect(titles()).toHaveLength(3);
    expect(painted("found")).toEqual([]);
  });

  it("opens a source at its words", async () => {
    const { host, user } = await openWindow(three());
    const highlights = [{ start: 7, end: 12 }];
    host.searchHistory.mockResolvedValue([
      found("c", { in: "source", source: 2, snapshot: 5, title: "P", highlights }),
    ]);
    await user.type(screen.getByTestId("history-search"), "caf");
    await user.click(await screen.findByTestId("history-match"));
    expect(host.openSnapshot).toHaveBeenCalledWith("c", 5, highlights);
    expect(screen.getByTestId("evidence")).toHaveFocus();
  });

  it("waits for an input method, and drops a reply that was overtaken", async () => {
    const { host } = await openWindow(three());
    vi.useFakeTimers();
    const box = screen.getByTestId("history-search");
    const slow = later<FoundSession[]>();
    host.searchHistory.mockReturnValueOnce(slow.promise);
    fireEvent.compositionStart(box);
    fireEvent.change(box, { target: { value: "chao" } });
    await act(() => vi.advanceTimersByTimeAsync(1000));
    fireEvent.change(box, { target: { value: "潮" } });
    fireEvent.compositionEnd(box);
    await act(() => vi.advanceTimersByTimeAsync(1000));
    fireEvent.change(box, { target: { value: "潮汐" } });
    await act(() => vi.advanceTimersByTimeAsync(1000));
    await act(async () => slow.resolve([found("a", { in: "question", turn: 1 })]));
    expect(host.searchHistory.mock.calls).toEqual([["潮"], ["潮汐"]]);
    expect(screen.getByText("Nothing found for “潮汐”")).toBeVisible();
  });
});

describe("the list", () => {
  it("reads more as it is scrolled, until there is no more", async () => {
    const host = scriptedHost();
    const all = Array.from({ length: 150 }, (_, index) => summary(`${index}`));
    host.listSessions.mockImplementation(async (limit) => all.slice(0, limit));
    await openWindow(host);
    const list = screen.getAllByTestId("session")[0]?.closest(".session-list") as Element;
    expect(titles()).toHaveLength(100);
    await act(async () => fireEvent.scroll(list));
    await act(async () => fireEvent.scroll(list));
    expect(titles()).toHaveLength(150);
    expect(host.listSessions.mock.calls).toEqual([[100], [200]]);
  });

  it("renames, keeps a refused title to be mended, and the header follows beyond the listed page", async () => {
    const { host, user } = await openWindow(three());
    await user.click(row("a"));
    host.renameSession.mockRejectedValueOnce(new Error("Empty"));
    await user.keyboard("{F2}{Backspace}{Enter}");
    expect(screen.getByTestId("session-title-field")).toBeInvalid();
    host.listSessions.mockResolvedValue([summary("b")]);
    await user.keyboard("Tides{Enter}");
    expect(host.renameSession).toHaveBeenLastCalledWith("a", "Tides");
    expect(titles()).toEqual(["Title b"]);
    expect(screen.getByRole("heading", { level: 1 })).toHaveTextContent("Tides");
  });

  it("cancels a renaming with Escape, and gives the row the focus", async () => {
    const { host, user } = await openWindow(three());
    await user.pointer({ target: row("b"), keys: "[MouseRight]" });
    await user.click(screen.getByTestId("session-rename"));
    await user.keyboard("Other");
    expect(screen.getByTestId("session-title-field")).toHaveValue("Other");
    await user.keyboard("{Escape}");
    expect(host.renameSession).not.toHaveBeenCalled();
    expect(row("b")).toHaveFocus();
  });

  it("pins and exports from the keyboard", async () => {
    const { host, user } = await openWindow(three());
    host.listSessions.mockResolvedValue([{ ...summary("b"), pinned: true }, summary("a")]);
    host.exportSession.mockResolvedValue(null);
    act(() => row("a").focus());
    await user.keyboard("{ArrowDown}{Shift>}{F10}{/Shift}{ArrowDown}{Enter}");
    expect(host.pinSession).toHaveBeenCalledWith("b", true);
    expect(screen.getByRole("heading", { name: "Pinned" }).nextElementSibling).toContainElement(row("b"));
    await user.keyboard("{Shift>}{F10}{/Shift}{ArrowDown}{ArrowDown}{ArrowRight}{ArrowDown}{Enter}");
    expect(host.exportSession).toHaveBeenCalledWith("b", "md", {});
  });

  it("marks the sessions that run, wait or have finished while another is read", async () => {
    const { host, user } = await openWindow(three());
    await user.click(row("c"));
    const steps = [call({ status: null, notes: [{ code: "approval_needed", params: { url: "https://a.example" } }] })];
    await act(async () => {
      host.emit(turnEvent("a", { status: "running" }));
      host.emit(turnEvent("b", { status: "running", steps }));
    });
    expect(within(row("a")).getByRole("img")).toHaveAccessibleName("Running");
    expect(within(row("b")).getByRole("img")).toHaveAccessibleName("Waiting for you");
    host.ask.mockResolvedValue("c");
    await user.keyboard("And then?{Enter}");
    expect(host.ask).toHaveBeenCalledWith(expect.objectContaining({ session: "c" }));
    await act(async () => host.emit(turnEvent("a", { status: "done" })));
    expect(within(row("a")).getByRole("img")).toHaveAccessibleName("New answer");
    await user.click(row("a"));
    expect(within(row("a")).queryByRole("img")).toBeNull();
  });
});

describe("deleting", () => {
  it("hides the session at once, and Ctrl+Z brings it back open", async () => {
    const { host, user } = await openWindow(three());
    await user.click(row("a"));
    await user.click(screen.getByRole("button", { name: "More for “Title a”" }));
    await user.click(screen.getByTestId("session-delete"));
    expect(host.discardSession).toHaveBeenCalledWith("a");
    expect(titles()).toEqual(["Title b", "Title c"]);
    expect(screen.queryByTestId("turn")).toBeNull();
    await user.keyboard("{Control>}z{/Control}");
    expect(host.restoreSession).toHaveBeenCalledWith("a");
    expect(await screen.findByTestId("turn")).toBeVisible();
    expect(host.deleteSession).not.toHaveBeenCalled();
  });

  it("ends each of several, whatever other notice comes, but not under the pointer", async () => {
    const { host } = await openWindow(three());
    vi.useFakeTimers();
    for (const id of ["a", "b", "c"]) await act(async () => fireEvent.keyDown(row(id), { key: "Delete" }));
    host.exportAll.mockResolvedValue("/backup");
    await act(async () => host.choose("back_up"));
    await act(async () => fireEvent.click(screen.getByTestId("undo-delete")));
    fireEvent.pointerEnter(screen.getByTestId("undo-delete"));
    await act(() => vi.advanceTimersByTimeAsync(30_000));
    expect(host.deleteSession).not.toHaveBeenCalled();
    fireEvent.pointerLeave(screen.getByTestId("undo-delete"));
    await act(() => vi.advanceTimersByTimeAsync(10_000));
    expect(host.deleteSession.mock.calls).toEqual([["a"], ["b"]]);
    expect(titles()).toEqual(["Title c"]);
  });

  it("puts the row back if the host refuses", async () => {
    const { host } = await openWindow(three());
    host.discardSession.mockRejectedValue(new Error("Locked"));
    await act(async () => fireEvent.keyDown(row("a"), { key: "Delete" }));
    expect(titles()).toHaveLength(3);
    expect(screen.queryByTestId("undo-delete")).toBeNull();
  });
});
