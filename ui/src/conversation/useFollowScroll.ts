import { type RefObject, useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Arrival } from "../state/store";
import { type Anchor, anchorAt, JUMP, takeDrift, turnAt } from "./scrollAnchor";

/** Scrolling down to within this many pixels of the end takes up following again. */
const NEAR_END = 40;
const FAR_FROM_END = 160;
/** Scroll positions are fractional on a zoomed screen. */
const ROUNDING = 2;

interface FollowScroll {
  scroller: RefObject<HTMLElement | null>;
  content: RefObject<HTMLDivElement | null>;
  /** Whether the end is well out of view. */
  away: boolean;
  follow(): void;
}

/**
 * Keeps the end of a running turn in view until the user scrolls up or selects text, and otherwise holds the reader's
 * place. A finished turn is shown from its question, unless the user was led to another.
 */
export function useFollowScroll(lastTurn: number | undefined, running: boolean, arrival: Arrival | null): FollowScroll {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const anchor = useRef<Anchor | null>(null);
  const [away, setAway] = useState(false);

  const follow = useCallback(() => {
    if (!scroller.current) return;
    following.current = true;
    anchor.current = anchorAt(content.current?.lastElementChild);
    scroller.current.scrollTop = scroller.current.scrollHeight;
    lastTop.current = scroller.current.scrollTop;
  }, []);

  const stayAt = useCallback((turn: Element | null | undefined) => {
    following.current = false;
    anchor.current = anchorAt(turn);
    lastTop.current = scroller.current?.scrollTop ?? 0;
  }, []);

  const showLastTurn = useEffectEvent(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!outer || !inner) return;
    // A shorter version must not pull its question, and the arrows beside it, from under the pointer.
    const keepsPlace = arrival?.at === "same_place";
    inner.style.minHeight = keepsPlace ? `${lastTop.current + outer.clientHeight}px` : "";
    if (keepsPlace) outer.scrollTop = lastTop.current;
    if (arrival) stayAt(turnAt(inner, outer.scrollTop));
    else if (running) follow();
    else {
      inner.lastElementChild?.scrollIntoView({ block: "start" });
      stayAt(inner.lastElementChild);
    }
  });

  useLayoutEffect(() => {
    if (lastTurn !== undefined) showLastTurn();
  }, [lastTurn]);

  // Unfolding a finished step, or opening evidence, must not pull the page from under the pointer.
  const onClick = useEffectEvent(() => {
    if (!running) following.current = false;
  });

  useLayoutEffect(() => {
    const inner = content.current;
    const onJump = ({ target }: Event): void => stayAt((target as Element).closest(".turn"));
    inner?.addEventListener(JUMP, onJump);
    return () => inner?.removeEventListener(JUMP, onJump);
  }, [stayAt]);

  useEffect(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!outer || !inner) return;
    const distance = (): number => outer.scrollHeight - outer.scrollTop - outer.clientHeight;
    // A selection is still empty while the button is down and the pointer has not moved.
    let isPressed = false;

    const holdPlace = (): void => {
      const drift = takeDrift(anchor.current);
      if (drift === 0) return;
      // At the end, the web view has already taken off what was lost above.
      outer.scrollTop = (distance() <= ROUNDING && drift < 0 ? lastTop.current : outer.scrollTop) + drift;
      lastTop.current += drift;
    };
    const onScroll = (): void => {
      holdPlace();
      const moved = outer.scrollTop - lastTop.current;
      if (moved < 0 && distance() > ROUNDING) following.current = false;
      else if (moved > 0 && distance() < NEAR_END) following.current = true;
      if (Math.abs(moved) >= 1) anchor.current = anchorAt(turnAt(inner, outer.scrollTop));
      lastTop.current = outer.scrollTop;
      setAway(!following.current && distance() > FAR_FROM_END);
    };
    const observer = new ResizeObserver(() => {
      if (following.current && !isPressed && !hasSelection(inner)) follow();
      else holdPlace();
      setAway(distance() > FAR_FROM_END);
    });
    const onPointer = (event: Event): void => {
      isPressed = event.type === "pointerdown" && (event as PointerEvent).button === 0;
    };

    const listening = new AbortController();
    const { signal } = listening;
    observer.observe(inner);
    observer.observe(outer);
    outer.addEventListener("scroll", onScroll, { passive: true, signal });
    inner.addEventListener("click", () => onClick(), { signal });
    inner.addEventListener("pointerdown", onPointer, { signal });
    for (const type of ["pointerup", "pointercancel", "blur"]) window.addEventListener(type, onPointer, { signal });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [follow]);

  return { scroller, content, away, follow };
}

function hasSelection(element: HTMLElement): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && selection.getRangeAt(0).intersectsNode(element);
}
