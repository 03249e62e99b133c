import { act, fireEvent, screen, within } from "@testing-library/react";
import { expect, it } from "vitest";
import { call, turnEvent } from "./support/fixtures";
import { branch, researching } from "./support/research";
import { openTurn } from "./support/window";

const PROPOSED = researching({ phase: "awaiting_plan" });

it("starts the plan as edited, whatever events or visits elsewhere came between", async () => {
  const { host, user } = await openTurn(PROPOSED);
  await user.click(screen.getByLabelText("Remove sub-question 1"));
  await user.click(screen.getByTestId("plan-add"));
  await user.keyboard("Wind?{Enter}");
  await user.clear(screen.getByTestId("plan-minutes"));
  expect(screen.getByTestId("plan-start")).toBeDisabled();
  await user.keyboard("５");
  act(() => host.emit(turnEvent("a", structuredClone(PROPOSED))));
  await user.click(screen.getByTestId("new-session"));
  await user.click(screen.getByTestId("session"));
  await user.click(await screen.findByTestId("plan-start"));
  const plan = { questions: ["Sun?", "Wind?"], minutes: 5, tokens: 200_000, length: "standard", audience: "" };
  expect(host.steer).toHaveBeenCalledExactlyOnceWith("a", { type: "start", plan });
  expect(screen.getByTestId("research")).toHaveFocus();
});

it("holds a plan to 12 sub-questions, and cancels by stopping", async () => {
  const plan = { questions: Array(12).fill("Moon?"), minutes: 1, tokens: 1 };
  const { host, user } = await openTurn(researching({ phase: "awaiting_plan", plan }));
  expect(screen.getByTestId("plan-add")).toBeDisabled();
  await user.type(screen.getByLabelText("Sub-question 1"), "{Enter}");
  expect(screen.getAllByTestId("plan-question")).toHaveLength(12);
  await user.click(screen.getByTestId("plan-cancel"));
  expect(host.stop).toHaveBeenCalledWith("a");
});

it("shows each branch's progress, with the timeline shut and approvals in sight", async () => {
  const notes = [{ code: "approval_needed", params: { url: "https://example.org/x" } } as const];
  const branches = [
    branch(1, { status: "done", findings: 3 }),
    branch(2, { status: "running", calls: [5], fills_gap: true }),
    branch(3, { status: "failed", error: { code: "timed_out", params: { host: "example.org" } } }),
  ];
  const steps = [call({ id: 5, status: null }), call({ id: 6, subject: "other", status: null, notes })];
  const usage = { input_tokens: 1000, output_tokens: 500 };
  const { host, user } = await openTurn(researching({ branches }, { steps, usage }));
  const [done, running, failed] = screen.getAllByTestId("branch");
  expect(done).toHaveTextContent("3 findings");
  expect(running).toHaveTextContent(/Added to fill a gap.*Searching for “tides”/);
  expect(failed).toHaveTextContent("example.org");
  expect(screen.getByTestId("budget")).toHaveTextContent("1,500 of 200,000 tokens");
  expect(screen.getByTestId("timeline")).not.toHaveAttribute("open");
  expect(screen.getByTestId("approval")).toBeVisible();

  await user.click(screen.getByTestId("branch-drop"));
  await user.click(screen.getByTestId("write-now"));
  expect(host.steer.mock.calls.map(([, steer]) => steer)).toEqual([{ type: "drop", branch: 2 }, { type: "write_now" }]);
});

it("sends an instruction on Enter but not on an input method's, and gives back one that was refused", async () => {
  const { host, user } = await openTurn(researching());
  const field = screen.getByTestId("instruction");
  await user.type(field, "Only Europe");
  fireEvent.keyDown(field, { key: "Enter", keyCode: 229 });
  expect(host.steer).not.toHaveBeenCalled();
  host.steer.mockRejectedValueOnce({ code: "stopped" });
  await user.keyboard("{Enter}");
  expect(field).toHaveValue("Only Europe");
  await user.keyboard("{Enter}");
  expect(host.steer).toHaveBeenLastCalledWith("a", { type: "instruct", text: "Only Europe" });
  expect(field).toHaveValue("");
  act(() => host.emit(turnEvent("a", researching({ instructions: ["Only Europe"] }))));
  expect(within(screen.getByTestId("instructions")).getByText("Only Europe")).toBeVisible();
});

it.each(["stopped", "failed", "interrupted"] as const)("resumes a research that was %s", async (status) => {
  const { host, user } = await openTurn(researching({ branches: [branch(1)] }, { status }));
  expect(screen.queryByTestId("branch")).toBeNull();
  host.ask.mockResolvedValue("a");
  await user.click(screen.getByTestId("resume"));
  expect(host.ask.mock.lastCall?.[0]).toMatchObject({
    session: "a",
    question: "Why are there tides?",
    job: "research",
  });
  expect(host.ask.mock.lastCall?.[0]).not.toHaveProperty("replaces");
  act(() => host.emit(turnEvent("a", researching({ branches: [branch(1)] }))));
  expect(screen.getByTestId("turn")).toHaveAttribute("data-status", "running");
  expect(screen.getByTestId("branch")).toBeVisible();
});
