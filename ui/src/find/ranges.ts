// Finds text in the page without changing the page. The ranges are static, since every live one slows each change.
import type { Matcher } from "./matching";

/** Not on screen, or not part of the prose. Leaving citations out lets a phrase match across one. */
const SKIPPED =
  ".katex-mathml, .visually-hidden, .citation-anchor, .question-tools, [hidden], svg, textarea, " +
  "details:not([open]) > :not(summary)";
const INLINE = new Set(["A", "B", "CODE", "EM", "I", "MARK", "S", "SPAN", "STRONG", "SUB", "SUP"]);
/** Stands between blocks, where no query can match it. */
const BOUNDARY = "\0";

interface Piece {
  node: Text;
  start: number;
}

export function findRanges(root: Element, matcher: Matcher): StaticRange[] {
  const pieces: Piece[] = [];
  let text = "";

  function read(node: Node): void {
    if (node instanceof Text) {
      pieces.push({ node, start: text.length });
      text += node.data;
    } else if (node instanceof Element && !node.matches(SKIPPED)) {
      const edge = INLINE.has(node.tagName) || node.classList.contains("link") ? "" : BOUNDARY;
      text += edge;
      for (let child = node.firstChild; child; child = child.nextSibling) read(child);
      text += edge;
    }
  }
  read(root);

  // Matches come in order, so one pass over the pieces serves them all.
  let index = 0;
  function pieceAt(offset: number): Piece | undefined {
    while ((pieces[index + 1]?.start ?? Infinity) <= offset) index += 1;
    return pieces[index];
  }

  return matcher(text).flatMap(([start, end]) => {
    const [first, last] = [pieceAt(start), pieceAt(end - 1)];
    if (!first || !last) return [];
    return new StaticRange({
      startContainer: first.node,
      startOffset: start - first.start,
      endContainer: last.node,
      endOffset: end - last.start,
    });
  });
}
