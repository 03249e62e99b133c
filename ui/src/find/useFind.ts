import { type RefObject, useEffect, useState } from "react";
import { canPaint, paint, reveal, select } from "./highlights";
import { phraseMatcher } from "./matching";
import { watchMatches } from "./watchMatches";

/** Only this many matches on each side of the current one are painted: a single letter can have 100,000. */
const PAINTED = 500;

interface Matches {
  ranges: StaticRange[];
  index: number;
}

interface Find extends Matches {
  move(step: 1 | -1): void;
}

const NONE: Matches = { ranges: [], index: 0 };

/** Looks through the text that scrolls within `pane`. */
export function useFind(pane: RefObject<HTMLElement | null>, query: string): Find {
  const [{ ranges, index }, setMatches] = useState(NONE);

  useEffect(() => {
    const root = pane.current?.querySelector(".scroller > .column");
    if (!root || !query.trim()) return setMatches(NONE);
    let hasFound = false;
    return watchMatches(root, phraseMatcher(query), (ranges) => {
      if (hasFound) return setMatches((before) => ({ ranges, index: keepPlace(before, ranges) }));
      const index = firstFromView(root, ranges);
      const first = ranges[index];
      hasFound = first !== undefined;
      setMatches({ ranges, index });
      // Not selected yet, since that would take the caret from the field.
      if (first) reveal(first);
    });
  }, [pane, query]);

  useEffect(() => paint("found", ranges.slice(Math.max(0, index - PAINTED), index + PAINTED)), [ranges, index]);
  useEffect(() => paint("found-current", ranges.slice(index, index + 1)), [ranges, index]);

  function move(step: 1 | -1): void {
    const next = (index + step + ranges.length) % ranges.length;
    const range = ranges[next];
    if (!range) return;
    setMatches({ ranges, index: next });
    reveal(range);
    if (!canPaint()) select(range);
  }

  return { ranges, index, move };
}

function keepPlace({ ranges: before, index }: Matches, ranges: StaticRange[]): number {
  const { startContainer, startOffset } = before[index] ?? {};
  const same = ranges.findIndex(
    (range) => range.startContainer === startContainer && range.startOffset === startOffset,
  );
  return same === -1 ? Math.max(0, Math.min(index, ranges.length - 1)) : same;
}

/** The first match in or after the part that is being read, or else the nearest before it. */
function firstFromView(root: Element, ranges: StaticRange[]): number {
  const top = root.parentElement?.getBoundingClientRect().top ?? 0;
  const part = [...root.children].find((child) => child.getBoundingClientRect().bottom > top);
  if (!part) return 0;
  const index = ranges.findIndex(({ startContainer: node }) =>
    part.contains(node)
      ? (node.parentElement?.getBoundingClientRect().bottom ?? 0) > top
      : part.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return index === -1 ? Math.max(0, ranges.length - 1) : index;
}
