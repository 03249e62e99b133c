import type { Branch } from "../../src/bindings/Branch";
import type { Research } from "../../src/bindings/Research";
import type { Turn } from "../../src/bindings/Turn";

export function branch(id: number, changes: Partial<Branch> = {}): Branch {
  return {
    id,
    question: `Part ${id}?`,
    fills_gap: false,
    status: "waiting",
    calls: [],
    findings: 0,
    error: null,
    ...changes,
  };
}

/** What makes a turn a research that is running. */
export function researching(research: Partial<Research> = {}, changes: Partial<Turn> = {}): Partial<Turn> {
  return {
    job: "research",
    status: "running",
    research: {
      phase: "investigating",
      plan: { questions: ["Moon?", "Sun?"], minutes: 10, tokens: 200_000 },
      branches: [],
      instructions: [],
      cut_short: null,
      findings: [],
      written: { done: 0, total: 0 },
      report: null,
      ...research,
    },
    ...changes,
  };
}
