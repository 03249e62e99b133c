// Holds the reader's place while turns above it are drawn or change their height. WebKit does not do so by itself.

export const JUMP = "footnote-jump";

/** Tells the conversation that it has been scrolled to this element on purpose. */
export function announceJump(element: Element): void {
  element.dispatchEvent(new Event(JUMP, { bubbles: true }));
}

export interface Anchor {
  turn: HTMLElement;
  top: number;
}

export function anchorAt(turn: Element | null | undefined): Anchor | null {
  return turn instanceof HTMLElement ? { turn, top: turn.offsetTop } : null;
}

/** The turn at this height, found by halving. */
export function turnAt(content: HTMLElement, height: number): Element | undefined {
  const turns = content.children as HTMLCollectionOf<HTMLElement>;
  let [low, high] = [0, turns.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((turns[middle]?.offsetTop ?? 0) <= height) low = middle;
    else high = middle - 1;
  }
  return turns[low];
}

/** How far the anchor has moved since it was last asked. */
export function takeDrift(anchor: Anchor | null): number {
  if (!anchor?.turn.isConnected) return 0;
  const drift = anchor.turn.offsetTop - anchor.top;
  anchor.top += drift;
  return drift;
}
