import { startTransition, useEffect, useState } from "react";

const AT_ONCE = 4;
const BATCH = 8;

/** The index of the first turn to draw. A long session shows its end at once, and the rest between frames. */
export function useFirstDrawn(count: number, isComplete: boolean): number {
  const [reached, setReached] = useState(Infinity);
  const first = Math.min(reached, Math.max(0, count - AT_ONCE));
  if (isComplete && first < reached) setReached(first);

  useEffect(() => {
    if (first === 0) return;
    const timer = setTimeout(() => startTransition(() => setReached(Math.max(0, first - BATCH))));
    return () => clearTimeout(timer);
  }, [first]);

  return first;
}
