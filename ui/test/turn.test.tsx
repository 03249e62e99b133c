import { act, fireEvent, screen, waitFor } from "@testing-library/react";
import { expect, it } from "vitest";
import type { Activity } from "../src/bindings/Activity";
import type { Problem } from "../src/bindings/Problem";
import type { Step } from "../src/bindings/Step";
import { call, draftEvent, paragraph, session, source, text, turn, turnEvent } from "./support/fixtures";
import { openTurn } from "./support/window";

it("shows steps while it runs, folds them afterwards, and opens each on request", async () => {
  const notes = [{ code: "reading_pages", params: { count: 5 } } as const];
  const { host, user } = await openTurn({ status: "running", steps: [call({ status: null, notes })] });
  expect(screen.getByText("Searching for “tides”")).toBeVisible();
  expect(screen.getByText("Reading 5 pages")).toBeVisible();

  const steps = [call({ result: "[1] Page 1", excerpts: [{ source: 1, snapshot: 1, spans: [] }] })];
  act(() => host.emit(turnEvent("a", { steps, ms: 4200 }, [source(1)])));
  expect(screen.getByTestId("step")).not.toBeVisible();
  await user.click(screen.getByText("1 step · 1 source · 4.2 s"));
  await user.click(screen.getByText("Searching for “tides”"));
  expect(screen.getByTestId("step")).toHaveTextContent(/1\.2 s.*Page 1.*"query": "tides".*\[1\] Page 1/);
});

it.each([
  ["approve", true],
  ["deny", false],
])("passes on %s for the call that asked", async (button, allow) => {
  const notes = [{ code: "approval_needed", params: { url: "https://example.org/x" } } as const];
  const { host, user } = await openTurn({ status: "running", steps: [call({ id: 7, status: null, notes })] });
  expect(screen.getByRole("alert")).toHaveTextContent("https://example.org/x");
  await user.click(screen.getByTestId(button));
  expect(host.approve).toHaveBeenCalledExactlyOnceWith("a", 7, allow);
});

const API = "https://api.example.org/notes?all=1";
const CONTENT = `<b>${"long ".repeat(2000)}</b>`;

it.each<[Activity, string]>([
  [{ code: "approval_to_send", params: { method: "POST", url: API, content: CONTENT } }, "Send it"],
  [{ code: "approval_to_type", params: { url: API, text: CONTENT } }, "Type it"],
])("shows all that $code would send, once and as text", async (request, button) => {
  const { host, user } = await openTurn({ status: "running", steps: [call({ status: null, notes: [request] })] });
  expect(screen.getByText(API)).toBeVisible();
  expect(screen.getByText(CONTENT)).toBeVisible();
  expect(screen.getByTestId("timeline")).toHaveTextContent("Waiting for your decision");
  expect(screen.getByTestId("timeline")).not.toHaveTextContent(API);
  await user.click(screen.getByRole("button", { name: button }));
  expect(host.approve).toHaveBeenCalledExactlyOnceWith("a", 1, true);
});

it("retries a failed turn in its place", async () => {
  const { host, user } = await openTurn({ id: 3, status: "failed", error: { code: "model_cut_off" } });
  host.ask.mockResolvedValue("a");
  await user.click(screen.getByTestId("retry"));
  expect(host.ask).toHaveBeenCalledWith({
    session: "a",
    question: "Why are there tides?",
    attachments: [],
    replaces: 3,
    offline: false,
    scope: "both",
  });
});

it.each<[Problem, string, string]>([
  [{ code: "model_key_rejected", params: { detail: "401" } }, "Model settings", "model-url"],
  [{ code: "search_json_off", params: { url: "http://localhost" } }, "Search settings", "search-url"],
  [{ code: "settings_proxy_invalid" }, "Web settings", "web-proxy-system"],
  [{ code: "nothing_to_quote" }, "Open settings", "model-url"],
])("offers the settings that fix $code", async (error, button, field) => {
  const { user } = await openTurn({ status: "failed", error });
  await user.click(screen.getByRole("button", { name: button }));
  expect(await screen.findByTestId(field)).toBeVisible();
});

it.each([
  ["stopped", /Stopped before/],
  ["interrupted", /was closed before/],
] as const)("says that it was %s, and keeps its text", async (status, words) => {
  await openTurn({ status, blocks: [paragraph(0, text("The Moon"))] });
  expect(screen.getByText(words)).toBeVisible();
  expect(screen.getByTestId("answer")).toHaveTextContent("The Moon");
});

it("says without unfolding that the answer was cut short", async () => {
  const note: Step = { type: "note", activity: { code: "answer_cut_short" } };
  await openTurn({ steps: [note] });
  expect(screen.getAllByText(/cut short/).at(-1)).toBeVisible();
});

it("catches up with the command line when the window regains focus", async () => {
  const { host } = await openTurn({ status: "running" });
  host.openSession.mockResolvedValue(session("a", [turn()]));
  fireEvent.focus(window);
  await waitFor(() => expect(screen.getByTestId("turn")).toHaveAttribute("data-status", "done"));
});

it.each([
  [{}, "1,200 tokens in, 85 out"],
  [{ cached_tokens: 1000 }, "1,200 tokens in (1,000 cached), 85 out"],
])("gives its tokens, and no label for a model that calls tools", async (cache, words) => {
  await openTurn({ mode: "native", usage: { input_tokens: 1200, output_tokens: 85, ...cache } });
  expect(screen.getByTestId("tokens")).toHaveTextContent(words);
  expect(screen.queryByTestId("mode")).toBeNull();
});

it.each([
  ["schema", "Guided steps", "one step at a time"],
  ["pipeline", "Writing only", "the model only writes"],
] as const)("names the %s mode, and explains it on focus", async (mode, label, help) => {
  await openTurn({ mode });
  expect(screen.getByTestId("mode")).toHaveTextContent(label);
  act(() => screen.getByTestId("mode").focus());
  expect(await screen.findByTestId("mode-help")).toHaveTextContent(help);
});

it("keeps reasoning folded while it streams and afterwards", async () => {
  const steps: Step[] = [{ type: "reasoning", text: "The Moon pulls." }];
  const { host, user } = await openTurn({ status: "running" });
  act(() => host.emit(draftEvent("a", 0, [], "The Moon pulls")));
  expect(screen.getByTestId("step")).toHaveTextContent(/^Reasoning$/);
  act(() => host.emit(turnEvent("a", { steps })));
  await user.click(screen.getByTestId("new-session"));
  host.openSession.mockResolvedValue(session("a", [turn({ steps })]));
  await user.click(screen.getByTestId("session"));
  expect(screen.getByTestId("step")).toHaveTextContent(/^Reasoning$/);
  await user.click(screen.getByText("Reasoning"));
  expect(screen.getByTestId("step")).toHaveTextContent("The Moon pulls.");
});
