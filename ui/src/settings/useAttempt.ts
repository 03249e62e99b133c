import { useRef, useState } from "react";
import type { Problem } from "../bindings/Problem";
import { toProblem } from "../host/host";

export type Outcome = { state: "busy" | "ok"; message: string } | { state: "failed"; problem: Problem };

export interface Attempt {
  outcome: Outcome | null;
  /** The work gives the words for its success. */
  run(busyMessage: string, work: () => Promise<string>): Promise<void>;
  /** Forgets the outcome, even one still to come, because the form that it speaks of has changed. */
  clear(): void;
}

/** The outcome of the latest test or change in a settings form. */
export function useAttempt(): Attempt {
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const latest = useRef(0);

  async function run(busyMessage: string, work: () => Promise<string>): Promise<void> {
    const attempt = ++latest.current;
    setOutcome({ state: "busy", message: busyMessage });
    const result = await work().then(
      (message): Outcome => ({ state: "ok", message }),
      (thrown): Outcome => ({ state: "failed", problem: toProblem(thrown) }),
    );
    if (attempt === latest.current) setOutcome(result);
  }

  function clear(): void {
    latest.current += 1;
    setOutcome(null);
  }

  return { outcome, run, clear };
}
