import { describe, expect, it } from "vitest";
import type { Session } from "../src/bindings/Session";
import { groupSessions } from "../src/sidebar/groups";
import { createActions } from "../src/state/actions";
import { currentThread, currentUnsent } from "../src/state/selectors";
import { createAppStore } from "../src/state/store";
import { createWords } from "../src/words/words";
import { draftEvent, paragraph, session, source, text, turn, turnEvent } from "./support/fixtures";
import { later, scriptedHost } from "./support/host";

const settle = () => new Promise((resolve) => setTimeout(resolve));

function start(sessions: Session[] = []) {
  const host = scriptedHost(sessions);
  const store = createAppStore();
  const thread = () => currentThread(store.getState());
  const turns = () => thread().turns.map(({ id, status }) => `${id} ${status}`);
  return { host, store, actions: createActions(host, store), thread, turns };
}

describe("events", () => {
  it("replace whatever followed the previous turn, and the sources", async () => {
    const { actions, thread, turns } = start([session("a", [turn(), turn({ id: 5, previous: 1, status: "failed" })])]);
    actions.select("a");
    await settle();
    actions.receive(turnEvent("a", { id: 9, previous: 1, status: "running" }, [source(1)]));
    expect(turns()).toEqual(["1 done", "9 running"]);
    expect(thread().sources).toEqual([source(1)]);
  });

  it("keep the finished blocks of a draft by identity, until a turn ends it", async () => {
    const { actions, thread } = start([session("a", [turn({ status: "running" })])]);
    const [first, half, whole] = [paragraph(0, text("One.")), paragraph(1, text("Tw")), paragraph(1, text("Two."))];
    actions.select("a");
    await settle();
    actions.receive(draftEvent("a", 0, [first, half], "Let me "));
    actions.receive(draftEvent("a", 1, [whole], "see."));
    expect(thread().draft).toEqual({ turn: 1, blocks: [first, whole], reasoning: "Let me see." });
    expect(thread().draft?.blocks[0]).toBe(first);
    actions.receive(turnEvent("a", { status: "done" }));
    expect(thread().draft).toBeNull();
  });

  it("build the draft of a session that is out of sight", async () => {
    const { actions, thread } = start([session("a", [turn({ status: "running" })]), session("b", [turn()])]);
    actions.receive(turnEvent("a", { status: "running" }));
    actions.receive(draftEvent("a", 0, [paragraph(0, text("One."))]));
    actions.select("b");
    actions.receive(draftEvent("a", 1, [paragraph(1, text("Two."))]));
    expect(thread().draft).toBeNull();
    actions.select("a");
    await settle();
    expect(thread().draft?.blocks).toHaveLength(2);
  });

  it("fetch a turn that another process added in between", async () => {
    const stored = session("a", [turn()]);
    const { host, actions, turns } = start([stored]);
    actions.select("a");
    await settle();
    host.openSession.mockResolvedValue(
      session("a", [turn(), turn({ id: 4, previous: 1 }), turn({ id: 7, previous: 4, status: "running" })]),
    );
    actions.receive(turnEvent("a", { id: 7, previous: 4, status: "running" }));
    await settle();
    expect(turns()).toEqual(["1 done", "4 done", "7 running"]);
  });

  it("do not bring a deleted session back", async () => {
    const { actions, store } = start([session("a", [turn({ status: "running" })])]);
    actions.select("a");
    void actions.discardSession({ session: "a", title: "" });
    await settle();
    actions.receive(turnEvent("a", { status: "stopped" }));
    expect(store.getState().current).toBeNull();
    expect(store.getState().threads.size).toBe(0);
  });
});

describe("a slow reply", () => {
  it("does not undo an event that overtook it", async () => {
    const { host, actions, turns } = start();
    const reply = later<Session>();
    host.openSession.mockReturnValue(reply.promise);
    actions.select("a");
    actions.receive(turnEvent("a", { id: 5, previous: 1, status: "done" }));
    reply.resolve(session("a", [turn(), turn({ id: 5, previous: 1, status: "running" })]));
    await settle();
    expect(turns()).toEqual(["1 done", "5 done"]);
  });

  it("does not undo a later reply", async () => {
    const { host, actions, turns } = start([session("a", [turn()])]);
    const stale = later<Session>();
    host.openSession.mockReturnValueOnce(stale.promise);
    actions.select("a");
    actions.refresh();
    await settle();
    stale.resolve(session("a", [turn({ status: "running" })]));
    await settle();
    expect(turns()).toEqual(["1 done"]);
  });

  it("to a question finds its events waiting, and keeps what was typed meanwhile", async () => {
    const { host, store, actions, turns } = start();
    const reply = later<string>();
    host.ask.mockReturnValue(reply.promise);
    host.openSession.mockReturnValue(later<Session>().promise);
    actions.write("1+1");
    const sent = actions.send();
    actions.receive(turnEvent("a", { status: "done" }));
    actions.write("1+1and then");
    reply.resolve("a");
    await sent;
    expect(turns()).toEqual(["1 done"]);
    expect(currentUnsent(store.getState()).text).toBe("and then");
  });

  it("to a question does not pull the user from another session", async () => {
    const { host, store, actions } = start([session("b", [turn()])]);
    const reply = later<string>();
    host.ask.mockReturnValue(reply.promise);
    actions.write("1+1");
    const sent = actions.send();
    actions.select("b");
    reply.resolve("a");
    await sent;
    expect(store.getState().current).toBe("b");
  });
});

it("groups sessions by the local calendar", () => {
  const dates = [new Date(2026, 2, 10, 0, 1), new Date(2026, 2, 9, 23, 59), new Date(2026, 2, 3), new Date(2026, 1, 1)];
  const sessions = dates.map((date) => ({ session: "", title: "", created: "", updated: date.toISOString() }));
  const groups = groupSessions(sessions, new Date(2026, 2, 10, 0, 5), createWords("en"));
  expect([...groups.keys()]).toEqual(["Today", "Yesterday", "Previous 7 days", "February 2026"]);
});
