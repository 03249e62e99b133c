import { onTestFinished, vi } from "vitest";

/** Gives jsdom the Custom Highlight API for one test, and a way to read the text that is painted. */
export function watchHighlights(): (name: string) => string[] {
  const highlights = new Map<string, { ranges: StaticRange[] }>();
  vi.stubGlobal("CSS", { highlights });
  vi.stubGlobal(
    "Highlight",
    class {
      ranges: StaticRange[];
      constructor(...ranges: StaticRange[]) {
        this.ranges = ranges;
      }
    },
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  return (name) =>
    (highlights.get(name)?.ranges ?? []).map(({ startContainer, startOffset, endContainer, endOffset }) => {
      const range = new Range();
      range.setStart(startContainer, startOffset);
      range.setEnd(endContainer, endOffset);
      return range.toString();
    });
}
