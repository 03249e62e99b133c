import type { Matcher } from "./matching";
import { findRanges } from "./ranges";

const PAUSE_MS = 100;

/** Tells of the matches now and after each change, reading again only the children that changed. Gives its end. */
export function watchMatches(root: Element, matcher: Matcher, listener: (ranges: StaticRange[]) => void): () => void {
  const known = new WeakMap<Node, StaticRange[]>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function tell(): void {
    timer = undefined;
    listener(
      [...root.children].flatMap((child) => {
        const ranges = known.get(child) ?? findRanges(child, matcher);
        known.set(child, ranges);
        return ranges;
      }),
    );
  }

  const observer = new MutationObserver((changes) => {
    for (const { target } of changes) {
      for (let node: Node | null = target; node && node !== root; node = node.parentNode) known.delete(node);
    }
    timer ??= setTimeout(tell, PAUSE_MS);
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: ["open", "hidden"] });
  tell();
  return () => {
    observer.disconnect();
    clearTimeout(timer);
  };
}
