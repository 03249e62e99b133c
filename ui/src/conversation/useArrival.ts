import { type RefObject, useEffect, useEffectEvent, useLayoutEffect } from "react";
import { canPaint, paint, reveal, select } from "../find/highlights";
import { wordsMatcher } from "../find/matching";
import { findRanges } from "../find/ranges";
import { watchMatches } from "../find/watchMatches";
import { useAppState } from "../state/context";
import type { Arrival } from "../state/store";
import { announceJump } from "./scrollAnchor";

/** Goes to the turn that the user was led to, and highlights there the words that were sought. */
export function useArrival(content: RefObject<HTMLElement | null>, arrival: Arrival | null): void {
  const words = useAppState((state) => state.soughtWords);

  const arrive = useEffectEvent(({ turn: id, at }: Arrival) => {
    const turn = elementOf(content.current, id);
    if (!turn || at === "same_place") return;
    turn.scrollIntoView({ block: "start" });
    turn.focus({ preventScroll: true });
    announceJump(turn);
    const [first] = findRanges(turn.querySelector(`:scope > .${at}`) ?? turn, wordsMatcher(words));
    if (!first) return;
    reveal(first);
    if (!canPaint()) select(first);
  });

  useLayoutEffect(() => {
    if (arrival) arrive(arrival);
  }, [arrival]);

  useEffect(() => {
    const turn = arrival && elementOf(content.current, arrival.turn);
    if (!turn || !words) return;
    let erase = (): void => {};
    const stop = watchMatches(turn, wordsMatcher(words), (ranges) => {
      erase = paint("found", ranges);
    });
    return () => {
      stop();
      erase();
    };
  }, [content, arrival, words]);
}

function elementOf(content: HTMLElement | null, turn: number): HTMLElement | null {
  return content?.querySelector(`:scope > [data-turn="${turn}"]`) ?? null;
}
