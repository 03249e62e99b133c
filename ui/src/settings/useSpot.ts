import { type RefObject, useEffect, useEffectEvent, useRef } from "react";
import { useAppState } from "../state/context";
import type { SettingsSpot } from "../state/store";

/** Gives the ref for an element that comes into view when the user is sent to this spot. */
export function useSpot<E extends HTMLElement>(spot: SettingsSpot, onArrive?: () => void): RefObject<E | null> {
  const element = useRef<E>(null);
  const request = useAppState(({ settingsTarget }) => (settingsTarget?.spot === spot ? settingsTarget : null));
  const arrive = useEffectEvent(() => {
    onArrive?.();
    element.current?.scrollIntoView({ block: "center" });
  });
  useEffect(() => {
    if (request) arrive();
  }, [request]);
  return element;
}
