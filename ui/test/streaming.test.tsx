import { act, screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { createActions } from "../src/state/actions";
import { currentThread } from "../src/state/selectors";
import { createAppStore } from "../src/state/store";
import { call, check, cite, draftEvent, paragraph, session, source, text, turn, turnEvent } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openTurn } from "./support/window";

const first = () => paragraph(0, text("The Moon pulls."), cite(1));
const second = () => paragraph(1, text("So does the Sun."));

it("touches no finished block, nor the selection in it, up to the final answer", async () => {
  const { host } = await openTurn({ status: "running" }, [source(1)]);
  act(() => host.emit(draftEvent("a", 0, [first(), paragraph(1, text("So"))])));
  const finished = screen.getByTestId("answer").firstElementChild as Element;
  const words = screen.getByText("The Moon pulls.").firstChild as Node;
  getSelection()?.setBaseAndExtent(words, 4, words, 8);
  const observer = new MutationObserver(() => {});
  observer.observe(finished, { subtree: true, childList: true, characterData: true, attributes: true });

  act(() => host.emit(draftEvent("a", 1, [second()])));
  act(() => host.emit(turnEvent("a", { blocks: [first(), second()], sentences: [check(0)] }, [source(1)])));
  expect(screen.getByTestId("turn")).toHaveAttribute("data-status", "done");
  expect(observer.takeRecords()).toEqual([]);
  expect(screen.getByTestId("answer").firstElementChild).toBe(finished);
  expect(getSelection()?.toString()).toBe("Moon");
});

it("keeps the identity of what an event or a reload repeats", async () => {
  const store = createAppStore();
  const host = scriptedHost();
  const actions = createActions(host, store);
  const thread = () => currentThread(store.getState());
  store.setState({ current: "a" });
  actions.receive(turnEvent("a", { status: "running", steps: [call()] }, [source(1)]));
  actions.receive(draftEvent("a", 0, [first()]));
  const before = thread();
  const final = () => ({ steps: [call(), call({ id: 2 })], blocks: [first(), second()] });
  actions.receive(turnEvent("a", final(), [source(1)]));
  const { turns, sources } = thread();
  expect(turns[0]?.blocks[0]).toBe(before.draft?.blocks[0]);
  expect(turns[0]?.steps[0]).toBe(before.turns[0]?.steps[0]);
  expect(sources).toBe(before.sources);

  host.openSession.mockResolvedValue(session("a", [turn(final())], [source(1)]));
  actions.refresh();
  await expect.poll(() => thread().title).toBe("Title a");
  expect(thread().turns).toBe(turns);
});

it("holds on to nothing of 100 questions that ended in other sessions", async () => {
  const store = createAppStore();
  const host = scriptedHost();
  const actions = createActions(host, store);
  for (let number = 0; number < 100; number += 1) {
    const id = `${number}`;
    host.ask.mockResolvedValue(id);
    actions.write("Why?");
    await actions.send();
    actions.receive(turnEvent(id, { status: "running" }));
    actions.editPlan(id, { turn: 1, questions: [], minutes: "", tokens: "" });
    actions.select(null);
    actions.receive(turnEvent(id, { status: "done" }));
  }
  const { threads, unsent, planEdits } = store.getState();
  expect([threads.size, unsent.size, planEdits.size]).toEqual([0, 0, 0]);
});
