import { type RefObject, useEffect, useRef, useState } from "react";

const HEADINGS = ".answer > h3, .answer > h4, .report-heading";
/** A section is the current one once its heading is within this many pixels of the top. */
const READING_LINE = 96;

export interface Entry {
  heading: HTMLElement;
  label: string;
  isMinor: boolean;
}

export interface OutlineState {
  entries: Entry[];
  current: Entry | undefined;
  goTo(entry: Entry): void;
}

/** The headings as they are drawn, and the one that is being read. They are read again when `content` changes. */
export function useOutline(scroller: RefObject<HTMLElement | null>, content: unknown): OutlineState {
  const [entries, setEntries] = useState<Entry[]>([]);
  const [current, setCurrent] = useState<Entry>();
  const jumpedTo = useRef<number | null>(null);

  useEffect(() => {
    const outer = scroller.current;
    if (!outer) return;
    const found = [...outer.querySelectorAll<HTMLElement>(HEADINGS)].map((heading) => ({
      heading,
      label: labelOf(heading),
      isMinor: heading.tagName === "H4",
    }));
    const follow = (): void => {
      // The last sections may be too short to reach the top, so a chosen one holds until the reader scrolls.
      if (outer.scrollTop === jumpedTo.current) return;
      jumpedTo.current = null;
      const { top, bottom } = outer.getBoundingClientRect();
      const isAtEnd = outer.scrollTop > 0 && outer.scrollHeight - outer.scrollTop - outer.clientHeight < 2;
      const line = isAtEnd ? bottom : top + READING_LINE;
      setCurrent(found.findLast(({ heading }) => heading.getBoundingClientRect().top <= line) ?? found[0]);
    };
    jumpedTo.current = null;
    setEntries(found);
    follow();
    outer.addEventListener("scroll", follow, { passive: true });
    return () => outer.removeEventListener("scroll", follow);
  }, [scroller, content]);

  function goTo(entry: Entry): void {
    entry.heading.tabIndex = -1;
    entry.heading.focus({ preventScroll: true });
    entry.heading.scrollIntoView({ block: "start" });
    jumpedTo.current = scroller.current?.scrollTop ?? null;
    setCurrent(entry);
  }

  return { entries, current, goTo };
}

/** Leaves out citations' numbers, and the second copy of a formula that KaTeX keeps for screen readers. */
function labelOf(heading: HTMLElement): string {
  const copy = heading.cloneNode(true) as HTMLElement;
  for (const extra of copy.querySelectorAll(".citation-anchor, .katex-mathml")) extra.remove();
  return copy.textContent.trim();
}
