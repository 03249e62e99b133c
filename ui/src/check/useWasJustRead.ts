import { useState } from "react";
import type { Turn } from "../bindings/Turn";
import { progressOf, stateOf } from "../settings/downloads";
import { useAppState } from "../state/context";
import type { AppState } from "../state/store";

/** Whether the turn was read while on screen, by the readers that there are now. Another reading would add nothing. */
export function useWasJustRead(turn: Turn): boolean {
  const readers = useAppState(readersOf);
  const [readBy, setReadBy] = useState<string | null>(null);
  const [wasChecking, setWasChecking] = useState(false);
  if (turn.is_checking !== wasChecking) {
    setWasChecking(turn.is_checking);
    if (turn.is_checking) setReadBy(readers);
  }
  return readBy === readers;
}

function readersOf({ settings: view }: AppState): string {
  if (!view) return "";
  const { model, check } = view.settings;
  return JSON.stringify([stateOf(progressOf(view, "checker")) === "installed", check.judge, check.model ?? model]);
}
