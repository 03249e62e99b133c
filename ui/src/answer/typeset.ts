import "katex/dist/katex.min.css";
import katex from "katex";

/** Draws a formula into the element, and says whether it could. */
export function typeset(tex: string, element: HTMLElement, displayMode: boolean): boolean {
  try {
    katex.render(tex, element, { displayMode, trust: false, strict: "ignore", maxSize: 20, maxExpand: 500 });
    return true;
  } catch {
    element.replaceChildren();
    return false;
  }
}
