// Lays out a Wolfram|Alpha result, whose sections are called pods. Pure functions only.
import type { Picture } from "../bindings/Picture";
import type { Pod } from "../bindings/Pod";
import type { WolframResult } from "../bindings/WolframResult";

/** A bar that stands alone, unlike those of |x|. */
const CELL_BORDER = /(?:^| )\|(?= |$)/;
const STEPS_TITLE = /\bsteps\b/i;

interface Arrangement {
  leading: Pod[];
  plots: { title: string; picture: Picture }[];
  folded: Pod[];
}

/** The one line that is all of a result, or null if there is more. */
export function shortAnswer({ pods }: WolframResult): string | null {
  const [part, ...others] = pods.flatMap(({ parts }) => parts);
  if (!part || others.length > 0 || part.picture || part.text.includes("\n") || tableOf(part.text)) return null;
  return part.text;
}

/** Every plot is in sight, so the pods keep only their text. Worked steps are long, so they become a pod to fold. */
export function arrange(pods: Pod[]): Arrangement {
  const plots = pods.flatMap((pod) =>
    pod.parts.flatMap(({ title, picture }) => (picture ? [{ title: title || pod.title, picture }] : [])),
  );
  const written = pods
    .map((pod) => ({ ...pod, parts: pod.parts.filter(({ text }) => text.trim() !== "") }))
    .flatMap(withStepsApart)
    .filter(({ parts }) => parts.length > 0);
  const primary = written.filter(({ is_primary }) => is_primary);
  const leading = primary.length > 0 ? primary : written.slice(0, 1);
  return { leading, plots, folded: written.filter((pod) => !leading.includes(pod)) };
}

function withStepsApart(pod: Pod): Pod[] {
  const steps = pod.parts.filter(({ title }) => STEPS_TITLE.test(title));
  return [
    { ...pod, parts: pod.parts.filter((part) => !steps.includes(part)) },
    { title: "", is_primary: false, parts: steps },
  ];
}

/** Null unless most lines have several cells: a table may end in notes, and steps hold stray bars. */
export function tableOf(text: string): string[][] | null {
  const rows = rowsOf(text);
  const divided = rows.filter((cells) => cells.length > 1);
  const hasFullRow = divided.some((cells) => cells.filter(Boolean).length > 1);
  return hasFullRow && divided.length > rows.length / 2 ? rows : null;
}

/** Without the empty cells that Wolfram uses to indent a step. */
export function linesOf(text: string): string[] {
  return rowsOf(text).map((cells) => cells.filter(Boolean).join(" | "));
}

function rowsOf(text: string): string[][] {
  return text
    .split("\n")
    .map((line) => line.split(CELL_BORDER).map((cell) => cell.trim()))
    .filter((cells) => cells.some(Boolean));
}
