// The one table of what the native menus and the keys can ask for.
import type { MenuCommand } from "../bindings/MenuCommand";
import type { Chord } from "../common/keyboard";
import type { Actions } from "../state/actions";

export interface Command {
  run(actions: Actions): void;
  /** The native menus have the first as their accelerator. */
  chords?: Chord[];
  /** Which open dialog it can work with. Otherwise it waits, since it would act unseen or drop what was typed there. */
  despite?: "any_dialog" | "settings";
}

export const COMMANDS: Record<MenuCommand, Command> = {
  new_session: { run: (actions) => actions.select(null), chords: [{ key: "n" }] },
  attach: { run: (actions) => actions.pickFilesForView(), chords: [{ key: "o" }] },
  export: { run: (actions) => actions.showExportMenu(true), chords: [{ key: "e" }] },
  search_history: { run: (actions) => actions.focusHistorySearch(), chords: [{ key: "k" }] },
  find: { run: (actions) => actions.find(0), chords: [{ key: "f" }] },
  find_next: { run: (actions) => actions.find(1), chords: [{ key: "g" }, { key: "F3", isBare: true }] },
  find_previous: {
    run: (actions) => actions.find(-1),
    chords: [
      { key: "g", shift: true },
      { key: "F3", shift: true, isBare: true },
    ],
  },
  toggle_sidebar: { run: (actions) => actions.toggleSidebar(), chords: [{ key: "b" }] },
  library: { run: (actions) => actions.showLibrary(), chords: [{ key: "l" }] },
  settings: { run: (actions) => actions.showSettings("model"), chords: [{ key: "," }], despite: "settings" },
  zoom_in: { run: (actions) => actions.zoom("in"), chords: [{ key: "=" }, { key: "+" }], despite: "any_dialog" },
  zoom_out: { run: (actions) => actions.zoom("out"), chords: [{ key: "-" }], despite: "any_dialog" },
  zoom_reset: { run: (actions) => actions.zoom("reset"), chords: [{ key: "0" }], despite: "any_dialog" },
  shortcuts: { run: (actions) => actions.showShortcuts(true), chords: [{ key: "/" }], despite: "any_dialog" },
  import: { run: (actions) => actions.importSessions(), despite: "settings" },
  back_up: { run: (actions) => actions.exportAll(), despite: "any_dialog" },
  activity: { run: (actions) => actions.showSettings("activity"), despite: "settings" },
  doctor: { run: (actions) => actions.showSettings("doctor"), despite: "settings" },
};
