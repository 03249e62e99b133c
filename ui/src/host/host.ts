import type { Commands, Events } from "../bindings/Commands";
import type { Problem } from "../bindings/Problem";
import type { Rows } from "../bindings/Rows";

/** Everything that the window asks of the program around it. */
export interface Host extends Commands, Events {
  onFileDrag(listener: (drag: FileDrag) => void): Unsubscribe;
}

/** Null is a gap. */
export type Cell = Rows[number][number];
export type Unsubscribe = () => void;
export type FileDrag = { type: "enter" } | { type: "leave" } | { type: "drop"; paths: string[] };

export function toProblem(thrown: unknown): Problem {
  if (thrown instanceof Error) return { code: "internal", params: { detail: thrown.message } };
  if (typeof thrown === "object" && thrown !== null && "code" in thrown && typeof thrown.code === "string") {
    return thrown as Problem;
  }
  const detail = typeof thrown === "object" ? JSON.stringify(thrown) : String(thrown);
  return { code: "internal", params: { detail } };
}
