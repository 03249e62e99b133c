import { act, screen, within } from "@testing-library/react";
import { describe, expect, it } from "vitest";
import type { Activity } from "../src/bindings/Activity";
import type { SettingsView } from "../src/bindings/SettingsView";
import type { Turn } from "../src/bindings/Turn";
import { applyEvent, EMPTY_THREAD } from "../src/state/thread";
import {
  check,
  checked,
  cite,
  draftEvent,
  evidence,
  note,
  paragraph,
  session,
  settingsView,
  source,
  text,
  turn,
  turnEvent,
  verdictsEvent,
  withModel,
} from "./support/fixtures";
import { later, scriptedHost, untilCancelled } from "./support/host";
import { researching } from "./support/research";
import { openWindow, type Window } from "./support/window";

const INSTALLED = settingsView({}, { downloads: { checker: { done: 568e6, total: 568e6 } } });
const HOSTED = withModel("big", "https://example.org/v1", "big-1");
const MATCHING = check(0, {
  text: "It is old.",
  sources: [1],
  verdict: "unchecked",
  flags: ["words_match"],
  evidence: [evidence(1, "The mill is old.")],
});
const FAR = check(1, { text: "It is blue.", sources: [1], verdict: "unsupported" });
const WRONG = check(2, { text: "It closed in 1975.", sources: [1], verdict: "unsupported", flags: ["number"] });
const UNREAD: Partial<Turn> = {
  answer: "It is old.",
  blocks: [MATCHING, FAR, WRONG].map((sentence) => paragraph(sentence.index, text(sentence.text), cite(1))),
  sentences: [MATCHING],
  summary: checked(0, 1, 1),
};
const CHECKING = { ...UNREAD, is_checking: true };
const READ = { ...UNREAD, sentences: [check(0, { method: "model" })], summary: checked(1, 1) };
const REPAIRING = [note({ code: "repairing", params: { count: 1 } })];
const MENDING: Partial<Turn> = { ...READ, status: "running", steps: REPAIRING };
const MENDED = { ...CHECKING, steps: REPAIRING, first_version: { blocks: [], sentences: [] } };

const field = screen.getByTestId;
const maybe = screen.queryByTestId;

async function openAnswer(changes: Partial<Turn>, view = settingsView()): Promise<Window> {
  const host = scriptedHost([session("a", [turn(changes)], [source(1)])]);
  host.readSettings.mockResolvedValue(view);
  const window = await openWindow(host);
  await window.user.click(field("session"));
  await screen.findByTestId("turn");
  return window;
}

describe("the line under an answer", () => {
  it("does not count what was found where nothing was read", async () => {
    await openAnswer({ ...UNREAD, summary: checked(0, 9, 9) });
    expect(field("check-summary")).toHaveTextContent(/^9 sentences match their sources’ words; their meaning was not/);
    expect(maybe("check-unread")).toBeNull();
  });

  it("counts the found and the unread apart", async () => {
    await openAnswer({ ...UNREAD, summary: checked(2, 4, 1) });
    expect(field("check-summary")).toHaveTextContent("2 of 4 sentences found");
    expect(field("check-unread")).toHaveTextContent("1 sentence matches its source’s words");
  });

  it("says that verdicts were imported", async () => {
    await openAnswer({ ...READ, sentences: [check(0, { flags: ["imported"] })] });
    expect(field("check-imported")).toHaveTextContent("came with an imported file");
  });

  it.each<[string, Partial<Turn>, SettingsView, string[]]>([
    ["no reader", UNREAD, settingsView(), ["install-checker"]],
    ["the old checker", UNREAD, settingsView({}, { has_old_checker: true }), ["old-checker", "install-checker"]],
    ["the checker", UNREAD, INSTALLED, ["read-turn"]],
    ["a model", UNREAD, settingsView(HOSTED), ["read-turn", "install-checker"]],
    [
      "a model that may not read",
      UNREAD,
      settingsView({ ...HOSTED, check: { judge: false, model: null, repair: true } }),
      ["install-checker"],
    ],
    ["nothing unread", READ, settingsView(HOSTED, { has_old_checker: true }), []],
  ])("offers what can help, with %s", async (_, answer, view, offers) => {
    await openAnswer(answer, view);
    expect(["old-checker", "read-turn", "install-checker"].filter((id) => maybe(id))).toEqual(offers);
  });

  it("installs the checker, with its size and progress, and then has the turn read", async () => {
    const { host, user } = await openAnswer(UNREAD);
    const finished = later<SettingsView>();
    host.setupPart.mockReturnValue(finished.promise);
    await user.click(screen.getByRole("button", { name: "Install the local checker (568 MB)" }));
    act(() => host.progress({ part: "checker", stage: "downloading", progress: { done: 100e6, total: 568e6 } }));
    expect(field("setup-progress")).toHaveTextContent("100 MB of 568 MB");
    expect(field("turn")).toContainElement(document.activeElement as HTMLElement);
    expect(host.readTurn).not.toHaveBeenCalled();
    await act(async () => finished.resolve(INSTALLED));
    expect(host.readTurn).toHaveBeenCalledExactlyOnceWith("a", 1);
    expect(maybe("install-checker")).toBeNull();
  });

  it("reads nothing after a cancelled or failed download, and tells of the failure once", async () => {
    const { host, user } = await openAnswer(UNREAD);
    host.setupPart.mockReturnValueOnce(untilCancelled(host));
    await user.click(field("install-checker"));
    await user.click(field("cancel-setup"));
    expect(maybe("problem")).toBeNull();
    host.setupPart.mockRejectedValueOnce({ code: "download_damaged", params: { name: "model.onnx" } });
    await user.click(await screen.findByTestId("install-checker"));
    expect(field("turn")).toContainElement(await screen.findByTestId("problem"));
    expect(host.readTurn).not.toHaveBeenCalled();
  });

  it("does not offer again a reading that has just finished, unless it was stopped", async () => {
    const { host, user } = await openAnswer(UNREAD, INSTALLED);
    await user.click(field("read-turn"));
    expect(host.readTurn).toHaveBeenCalledExactlyOnceWith("a", 1);
    act(() => host.emit(verdictsEvent("a", CHECKING)));
    act(() => host.emit(verdictsEvent("a", { ...UNREAD, steps: [note({ code: "check_stopped" })] })));
    expect(field("read-turn")).toBeVisible();
    act(() => host.emit(verdictsEvent("a", CHECKING)));
    act(() => host.emit(verdictsEvent("a", UNREAD)));
    expect(maybe("read-turn")).toBeNull();
  });

  const FAILED: Activity = { code: "judge_failed", params: { cause: { code: "judge_reply_unclear" } } };
  it.each<[string, Partial<Turn>, Activity[], string[]]>([
    ["a failed model", UNREAD, [FAILED], ["judge_failed"]],
    ["no failure that the checker made up for", READ, [FAILED], []],
    ["no failure of an earlier reading", UNREAD, [FAILED, { code: "judging", params: { count: 1 } }], []],
    ["a stop", { ...READ, sentences: [FAR] }, [{ code: "check_stopped" }], ["check_stopped"]],
    [
      "a failed repair",
      READ,
      [{ code: "repair_failed", params: { cause: { code: "repair_changed_nothing" } } }],
      ["repair_failed"],
    ],
  ])("tells of %s", async (_, answer, notes, codes) => {
    await openAnswer({ ...answer, steps: notes.map(note) });
    expect(screen.queryAllByTestId("check-failure").map((line) => line.dataset.code)).toEqual(codes);
  });

  it("leads from a failure to the settings that mend it", async () => {
    const { user } = await openAnswer({ ...UNREAD, steps: [note(FAILED)] });
    await user.click(within(field("check-failure")).getByRole("button", { name: "Checking settings" }));
    expect(await screen.findByTestId("check-model")).toBeVisible();
  });
});

describe("while the sentences are read", () => {
  it("holds back the marks that rest on word overlap alone", async () => {
    const sentences = [MATCHING, FAR, WRONG];
    const { host, user } = await openAnswer({ ...CHECKING, sentences });
    expect(field("check-reading")).toHaveTextContent("Checking the sentences against their sources…");
    expect(maybe("check-summary")).toBeNull();
    expect(field("mark")).toHaveAccessibleName(/A number or date/);
    await user.click(screen.getAllByTestId("citation")[1] as HTMLElement);
    expect(field("claim")).toHaveTextContent(/^Checking…/);

    act(() => host.emit(verdictsEvent("a", { ...UNREAD, sentences })));
    expect(screen.getAllByTestId("mark")).toHaveLength(2);
    expect(field("claim")).toHaveTextContent(/^Not found in source/);
  });

  it("can be stopped by keyboard, which keeps its place", async () => {
    const { host, user } = await openAnswer(CHECKING);
    act(() => field("stop-check").focus());
    await user.keyboard("{Enter}");
    expect(host.stop).toHaveBeenCalledExactlyOnceWith("a");
    act(() => host.emit(verdictsEvent("a", UNREAD)));
    await user.tab();
    expect(field("check-summary")).toHaveFocus();
  });

  it("takes another question, whose answer its Stop cannot end", async () => {
    const { host, user } = await openAnswer(CHECKING);
    host.ask.mockResolvedValue("a");
    await user.type(field("question"), "And then?{Enter}");
    expect(host.ask).toHaveBeenCalledWith(expect.objectContaining({ question: "And then?" }));
    act(() => host.emit(turnEvent("a", { id: 2, previous: 1, status: "running" })));
    expect(field("check-reading")).toBeVisible();
    expect(maybe("stop-check")).toBeNull();
    act(() => host.emit(verdictsEvent("a", READ)));
    expect(screen.getAllByTestId("turn").map((one) => one.dataset.status)).toEqual(["done", "running"]);
  });

  it("keeps the turn's versions", () => {
    const events = [turnEvent("a", { versions: [1, 5] }), verdictsEvent("a", READ)];
    expect(events.reduce(applyEvent, EMPTY_THREAD).turns).toEqual([turn({ ...READ, versions: [1, 5] })]);
  });
});

describe("a repair after the turn's end", () => {
  it("leaves the question box, the page and the announcement as they are", async () => {
    const { host, user } = await openAnswer(READ);
    await user.type(field("question"), "And ");
    act(() => host.emit(turnEvent("a", MENDING, [source(1)])));
    act(() => host.emit(draftEvent("a", 0, [paragraph(0, text("It is"))])));
    await user.keyboard("then{Enter}");
    expect(field("check-mending")).toHaveTextContent("correct 1 sentence");
    expect(field("timeline")).not.toHaveAttribute("open");
    expect(field("source")).toBeVisible();
    expect(field("answer-status")).toHaveTextContent("The answer is ready.");

    act(() => host.emit(turnEvent("a", MENDED, [source(1)])));
    await user.keyboard("?");
    expect(field("question")).toHaveValue("And then?");
    expect(field("answer-status")).toHaveTextContent("The answer was corrected");
    expect(field("check-status")).toHaveTextContent("Checking the sentences");
  });

  it.each([
    ["changed the answer", MENDED, 1],
    ["changed nothing", READ, 0],
  ])("that %s is news in the sidebar only then", async (_, ending, signs) => {
    const { host, user } = await openAnswer({ status: "running" });
    act(() => host.emit(turnEvent("a", CHECKING)));
    await user.keyboard("{Control>}n{/Control}");
    act(() => host.emit(verdictsEvent("a", READ)));
    await act(async () => host.emit(turnEvent("a", MENDING)));
    await act(async () => host.emit(turnEvent("a", ending)));
    expect(document.querySelectorAll(".session-state")).toHaveLength(signs);
  });

  it("neither closes a report that is open nor opens one that was closed", async () => {
    const report = researching({ phase: "done" }, { status: "done" });
    const { host, user } = await openAnswer({ ...report, status: "running" });
    await act(async () => host.emit(turnEvent("a", { ...report, ...CHECKING })));
    const view = field("report-view");
    await act(async () => host.emit(turnEvent("a", { ...report, ...MENDING })));
    expect(view).toBeInTheDocument();
    await user.click(field("close-report"));
    await act(async () => host.emit(turnEvent("a", { ...report, ...MENDED })));
    expect(maybe("report-view")).toBeNull();
  });
});
