// Editing and steering a deep research, and reading its report.
import type { Steer } from "../bindings/Steer";
import type { Host } from "../host/host";
import type { AppStore, PlanEdit } from "./store";

export interface ResearchActions {
  editPlan(session: string, edit: PlanEdit): void;
  /** Gives whether the research took it. */
  steer(session: string, steer: Steer): Promise<boolean>;
  /** Null goes back to the conversation. */
  showReport(turn: number | null): void;
}

export function researchActions(host: Host, store: AppStore, report: (thrown: unknown) => void): ResearchActions {
  return {
    editPlan(session, edit) {
      store.setState(({ planEdits }) => ({ planEdits: new Map(planEdits).set(session, edit) }));
    },
    showReport(turn) {
      const { shownReport: left } = store.getState();
      const arrival = turn === null && left !== null ? ({ turn: left, at: "question" } as const) : null;
      store.setState({ shownReport: turn, arrival, soughtWords: "" });
    },
    async steer(session, steer) {
      try {
        await host.steer(session, steer);
        return true;
      } catch (thrown) {
        report(thrown);
        return false;
      }
    },
  };
}
