// Changing a report, an answer or a checked draft, and moving among its versions.

import type { Change } from "../bindings/Change";
import type { Part } from "../bindings/Part";
import type { Problem } from "../bindings/Problem";
import { type Host, toProblem } from "../host/host";
import type { AppStore, RevisionForm } from "./store";

export interface RevisionActions {
  /** What was typed for the same part is still there. */
  openRevision(base: number, part: Part, instruction?: string): void;
  editRevision(changes: Partial<RevisionForm>): void;
  /** Gives the problem, if the revision was not even recorded. */
  revise(base: number, part: Part, change: Change, instruction?: string): Promise<Problem | null>;
  /** Null shows the newest. */
  showRevised(version: number | null): void;
}

export function revisionActions(host: Host, store: AppStore): RevisionActions {
  return {
    openRevision(base, part, instruction) {
      const { current: session, revising: last } = store.getState();
      if (session === null) return;
      const isSame =
        last?.session === session && last.base === base && JSON.stringify(last.part) === JSON.stringify(part);
      const form = isSame ? last : { session, base, part, instruction: "", text: null };
      store.setState({ revising: { ...form, instruction: instruction ?? form.instruction, isOpen: true } });
    },
    editRevision(changes) {
      store.setState(({ revising }) => ({ revising: revising && { ...revising, ...changes } }));
    },
    async revise(base, part, change, question = "") {
      const { current: session, scope } = store.getState();
      try {
        await host.ask({
          session,
          question,
          attachments: [],
          offline: false,
          scope,
          job: "revise",
          revision: { base, part, change },
        });
      } catch (thrown) {
        return toProblem(thrown);
      }
      store.setState({ revising: null, shownVersion: null, evidence: null });
      return null;
    },
    showRevised: (shownVersion) => store.setState({ shownVersion, arrival: null }),
  };
}
