// What a turn's calls have to show.
import type { CallStep } from "../bindings/CallStep";
import type { Exhibit } from "../bindings/Exhibit";
import type { Picture } from "../bindings/Picture";
import type { Turn } from "../bindings/Turn";

export function callsOf({ steps }: Turn): CallStep[] {
  return steps.filter((step) => step.type === "call");
}

export function exhibitsOf<Type extends Exhibit["type"]>(calls: CallStep[], type: Type): (Exhibit & { type: Type })[] {
  return calls
    .flatMap(({ exhibits }) => exhibits)
    .filter((exhibit): exhibit is Exhibit & { type: Type } => exhibit.type === type);
}

/** A picture that is drawn again takes the place of its earlier version. */
export function figuresOf(calls: CallStep[]): Picture[] {
  return [...new Map(exhibitsOf(calls, "picture").map((picture) => [picture.name, picture])).values()];
}

/** Likewise a chart. */
export function chartsOf(calls: CallStep[]): (Exhibit & { type: "chart" })[] {
  return [...new Map(exhibitsOf(calls, "chart").map((exhibit) => [exhibit.file, exhibit])).values()];
}

/** Each saved file once, except those that are shown as figures or charts. */
export function filesOf(calls: CallStep[]): string[] {
  const shown = new Set([...figuresOf(calls).map(({ name }) => name), ...chartsOf(calls).map(({ file }) => file)]);
  return [...new Set(calls.flatMap(({ files }) => files))].filter((path) => !shown.has(path));
}

/** A turn's report, and the files of its calls. */
export function savedBy(turn: Turn): string[] {
  const report = turn.research?.report;
  return [...new Set([...(report ? [report] : []), ...filesOf(callsOf(turn))])];
}
