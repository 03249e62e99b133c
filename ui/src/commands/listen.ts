import { isChord, isComposing } from "../common/keyboard";
import { countOverlays } from "../common/overlays";
import type { Host } from "../host/host";
import type { Actions } from "../state/actions";
import type { AppStore } from "../state/store";
import { COMMANDS, type Command } from "./commands";

/** Runs the commands of the native menus and of the keys. Gives a function that ends it. */
export function listenForCommands(host: Host, store: AppStore, actions: Actions): () => void {
  function attempt({ run, despite }: Command): void {
    const tolerated = despite === "settings" && store.getState().settingsTab !== null ? 1 : 0;
    if (despite === "any_dialog" || countOverlays() <= tolerated) run(actions);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || isComposing(event)) return;
    const command = Object.values(COMMANDS).find(({ chords }) => chords?.some((chord) => isChord(event, chord)));
    if (!command) return;
    // Or else the web view, or the native menu, would act on the key as well.
    event.preventDefault();
    attempt(command);
  }

  const unsubscribe = host.onMenu((name) => attempt(COMMANDS[name]));
  window.addEventListener("keydown", onKeyDown);
  return () => {
    unsubscribe();
    window.removeEventListener("keydown", onKeyDown);
  };
}
