import { type KeyboardEvent, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";

export const ROW_PIXELS = 28;
/** Browsers cut an element off at about 16 million pixels on a dense screen. */
const MOST_TRAVEL = 8_000_000;

interface RowWindow {
  scroller: RefObject<HTMLElement | null>;
  /** The topmost row in view. */
  first: number;
  /** How far the scroller must be able to move, in pixels. */
  travel: number;
  moveTo(row: number): void;
  onScroll(): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Which rows are in view. The scroll bar stands for a share of the rows, so there can be any number of them. */
export function useRowWindow(rowCount: number, shown: number): RowWindow {
  const scroller = useRef<HTMLElement>(null);
  // Fractional, so that a touchpad's small steps add up.
  const position = useRef(0);
  const ownTop = useRef(0);
  const [row, setRow] = useState(0);
  const last = Math.max(0, rowCount - shown);
  const travel = Math.min(last * ROW_PIXELS, MOST_TRAVEL);
  const first = Math.min(row, last);

  function show(target: number): void {
    position.current = Math.max(0, Math.min(target, last));
    setRow(Math.round(position.current));
  }

  function moveTo(target: number): void {
    show(target);
    if (!scroller.current || last === 0) return;
    scroller.current.scrollTop = (position.current / last) * travel;
    ownTop.current = scroller.current.scrollTop;
  }

  function onScroll(): void {
    const top = scroller.current?.scrollTop ?? 0;
    // A pixel can stand for several rows, so reading back our own move would lose the row.
    if (top === ownTop.current || travel === 0) return;
    ownTop.current = top;
    show((top / travel) * last);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -shown,
      PageDown: shown,
      Home: -last,
      End: last,
    };
    const step = steps[event.key];
    if (step === undefined || last === 0) return;
    event.preventDefault();
    moveTo(first + step);
  }

  // Where rows are squeezed into the travel, one notch of the wheel would skip some.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    const { deltaX, deltaY } = event;
    if (Math.abs(deltaY) <= Math.abs(deltaX) || position.current === (deltaY < 0 ? 0 : last)) return;
    event.preventDefault();
    moveTo(position.current + deltaY / ROW_PIXELS);
  });

  useEffect(() => {
    const element = scroller.current;
    if (!element || travel < MOST_TRAVEL) return;
    const listener = (event: WheelEvent): void => onWheel(event);
    element.addEventListener("wheel", listener, { passive: false });
    return () => element.removeEventListener("wheel", listener);
  }, [travel]);

  return { scroller, first, travel, moveTo, onScroll, onKeyDown };
}
