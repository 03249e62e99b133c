// Shows ranges to the reader: painted, selected or scrolled to.
import "./highlights.css";
import { announceJump } from "../conversation/scrollAnchor";

/** A match nearer than this to an edge of the scroller counts as out of view. */
const MARGIN = 48;

export function canPaint(): boolean {
  return typeof Highlight !== "undefined";
}

/** Gives a function that removes the paint. */
export function paint(name: "found" | "found-current", ranges: StaticRange[]): () => void {
  if (!canPaint()) return () => {};
  const highlight = new Highlight(...ranges);
  highlight.priority = name === "found-current" ? 1 : 0;
  CSS.highlights.set(name, highlight);
  return () => void CSS.highlights.delete(name);
}

export function select(range: StaticRange): void {
  if (!isIntact(range)) return;
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
}

export function reveal(range: StaticRange): void {
  const element = range.startContainer.parentElement;
  const scroller = element?.closest(".scroller");
  if (!element || !scroller || !isIntact(range)) return;
  // This also lays out a turn that was skipped, and scrolls a wide table or a code block sideways.
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const live = new Range();
  live.setStart(range.startContainer, range.startOffset);
  live.setEnd(range.endContainer, range.endOffset);
  const [box, view] = [live.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (box.top < view.top + MARGIN || box.bottom > view.bottom - MARGIN) {
    scroller.scrollTop += box.top - view.top - view.height / 3;
  }
  announceJump(element);
}

/** A stream can change the text under a static range. */
function isIntact({ startContainer, startOffset, endContainer, endOffset }: StaticRange): boolean {
  const reaches = (node: Node, offset: number): boolean => node.isConnected && offset <= (node.nodeValue?.length ?? 0);
  return reaches(startContainer, startOffset) && reaches(endContainer, endOffset);
}
