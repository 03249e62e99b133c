import type { ReactNode } from "react";

type Range = [start: number, end: number];

/** The text, with the given parts of it pointed out. */
export function Pointed({ text, parts }: { text: string; parts: string[] }): ReactNode {
  const nodes: ReactNode[] = [];
  let done = 0;
  for (const [start, end] of parts.flatMap((part) => rangesOf(part, text)).sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= done) continue;
    nodes.push(
      text.slice(done, start),
      <strong key={end} className="pointed" data-testid="difference">
        {text.slice(Math.max(start, done), end)}
      </strong>,
    );
    done = end;
  }
  return [...nodes, text.slice(done)];
}

/** Where the part stands by itself, so that 5 is not pointed out in 15 or 2.5; failing that, its first place. */
function rangesOf(part: string, text: string): Range[] {
  if (!part) return [];
  const ranges: Range[] = [];
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + part.length)) {
    ranges.push([at, at + part.length]);
  }
  const whole = ranges.filter((range) => range.every((edge) => !splitsWord(text, edge)));
  return whole.length > 0 ? whole : ranges.slice(0, 1);
}

function splitsWord(text: string, at: number): boolean {
  const around = `${text.slice(Math.max(at - 2, 0), at)}\0${text.slice(at, at + 2)}`;
  return ["[A-Za-z]\0[A-Za-z]", "\\d[.,]?\0\\d", "\\d\0[.,]\\d"].some((joint) => new RegExp(joint).test(around));
}
