// Editing and steering a deep research, and reading its report.
import type { Plan } from "../bindings/Plan";
import type { Steer } from "../bindings/Steer";
import type { Host } from "../host/host";
import { shownReportOf } from "./selectors";
import type { AppStore, PlanEdit } from "./store";

const PAUSE_MS = 300;

export interface ResearchActions {
  /** `plan` is what can be kept of the edit, and is recorded after a pause. */
  editPlan(session: string, edit: PlanEdit, plan: Plan): void;
  /** Records at once what would be recorded after a pause. Gives null if there is nothing. */
  keepPlan(): Promise<unknown> | null;
  /** Gives whether the research took it. */
  steer(session: string, steer: Steer): Promise<boolean>;
  /** Null goes back to the conversation. */
  showReport(turn: number | null): void;
}

export function researchActions(host: Host, store: AppStore, report: (thrown: unknown) => void): ResearchActions {
  let unkept: { session: string; plan: Plan; timer: number } | null = null;

  function keepPlan(): Promise<unknown> | null {
    if (!unkept) return null;
    const { session, plan, timer } = unkept;
    unkept = null;
    clearTimeout(timer);
    return host.steer(session, { type: "keep", plan }).catch(report);
  }

  return {
    keepPlan,
    editPlan(session, edit, plan) {
      if (unkept?.session === session) clearTimeout(unkept.timer);
      else void keepPlan();
      unkept = { session, plan, timer: window.setTimeout(keepPlan, PAUSE_MS) };
      store.setState(({ planEdits }) => ({ planEdits: new Map(planEdits).set(session, edit) }));
    },
    showReport(turn) {
      const left = shownReportOf(store.getState())?.id ?? null;
      const arrival = turn === null && left !== null ? ({ turn: left, at: "question" } as const) : null;
      store.setState({ shownReport: turn, arrival, soughtWords: "" });
    },
    async steer(session, steer) {
      try {
        if (steer.type === "start" && unkept?.session === session) unkept = null;
        return await host.steer(session, steer);
      } catch (thrown) {
        report(thrown);
        return false;
      }
    },
  };
}
