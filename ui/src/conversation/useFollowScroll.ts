import { type RefObject, useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";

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

/** Keeps the end of a running turn in view until the user scrolls up. A finished one is shown from its question. */
export function useFollowScroll(lastTurn: number | undefined, running: boolean): FollowScroll {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [away, setAway] = useState(false);

  const follow = useCallback(() => {
    if (!scroller.current) return;
    following.current = true;
    scroller.current.scrollTop = scroller.current.scrollHeight;
    lastTop.current = scroller.current.scrollTop;
  }, []);

  const showLastTurn = useEffectEvent(() => {
    following.current = running;
    if (running) follow();
    else content.current?.lastElementChild?.scrollIntoView({ block: "start" });
  });

  useLayoutEffect(() => {
    if (lastTurn !== undefined) showLastTurn();
  }, [lastTurn]);

  // Unfolding a finished step, or opening evidence, must not pull the page from under the pointer.
  const onClick = useEffectEvent(() => {
    if (!running) following.current = false;
  });

  useEffect(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!outer || !inner) return;
    const distance = (): number => outer.scrollHeight - outer.scrollTop - outer.clientHeight;

    const onScroll = (): void => {
      if (outer.scrollTop < lastTop.current && distance() > ROUNDING) following.current = false;
      else if (outer.scrollTop > lastTop.current && distance() < NEAR_END) following.current = true;
      lastTop.current = outer.scrollTop;
      setAway(!following.current && distance() > FAR_FROM_END);
    };
    const observer = new ResizeObserver(() => {
      if (following.current && !hasSelection(inner)) follow();
      setAway(distance() > FAR_FROM_END);
    });

    const listening = new AbortController();
    observer.observe(inner);
    observer.observe(outer);
    outer.addEventListener("scroll", onScroll, { passive: true, signal: listening.signal });
    inner.addEventListener("click", () => onClick(), { signal: listening.signal });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [follow]);

  return { scroller, content, away, follow };
}

function hasSelection(element: HTMLElement): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && element.contains(selection.anchorNode);
}
