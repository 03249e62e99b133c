// What the window shows around the conversation, and at what size.
import type { SettingsView } from "../bindings/SettingsView";
import type { Host } from "../host/host";
import { rememberSidebarHidden } from "./remembered";
import { isCramped, showsSidebar } from "./selectors";
import type { AppStore, FindRequest } from "./store";

export const ZOOM_STEPS = [50, 67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300];
const ACTUAL_SIZE = 100;

type Zoom = "in" | "out" | "reset";

export interface ViewActions {
  toggleSidebar(): void;
  closeDrawer(): void;
  focusHistorySearch(): void;
  /** Ends the highlighting of the words that a search of the history led to. */
  forgetSoughtWords(): void;
  find(step: FindRequest["step"]): void;
  setFindQuery(query: string): void;
  closeFind(): void;
  showExportMenu(isOpen: boolean): void;
  showShortcuts(isOpen: boolean): void;
  zoom(way: Zoom): void;
}

export function viewActions(
  host: Host,
  store: AppStore,
  adoptSettings: (settings: SettingsView) => void,
  report: (thrown: unknown) => void,
): ViewActions {
  // Each step starts from the one before it, however fast the keys come.
  let zooming = Promise.resolve();

  function showSidebar(isShown: boolean): void {
    if (isCramped(store.getState())) store.setState({ showsDrawer: isShown });
    else {
      store.setState({ hidesSidebar: !isShown });
      rememberSidebarHidden(!isShown);
    }
  }

  function hasConversation(): boolean {
    const { current, showsLibrary } = store.getState();
    return current !== null && !showsLibrary;
  }

  async function zoom(way: Zoom): Promise<void> {
    const form = store.getState().settings?.settings.interface;
    if (!form) return;
    const zoom = {
      in: ZOOM_STEPS.find((step) => step > form.zoom),
      out: ZOOM_STEPS.findLast((step) => step < form.zoom),
      reset: ACTUAL_SIZE,
    }[way];
    if (zoom !== undefined && zoom !== form.zoom) adoptSettings(await host.saveInterface({ ...form, zoom }));
  }

  function focusHistorySearch(): void {
    showSidebar(true);
    store.setState(({ searchRequests }) => ({ searchRequests: searchRequests + 1 }));
  }

  return {
    focusHistorySearch,
    toggleSidebar: () => showSidebar(!showsSidebar(store.getState())),
    closeDrawer: () => store.setState({ showsDrawer: false }),
    forgetSoughtWords: () => store.setState({ soughtWords: "" }),
    find(step) {
      if (hasConversation()) store.setState({ findRequest: { step }, soughtWords: "", showsDrawer: false });
      // With nothing on screen to look through, the history is the nearest thing.
      else if (step === 0 && !store.getState().showsLibrary) focusHistorySearch();
    },
    setFindQuery: (findQuery) => store.setState({ findQuery }),
    closeFind: () => store.setState({ findRequest: null }),
    showExportMenu: (isOpen) => store.setState({ showsExportMenu: isOpen && hasConversation() }),
    showShortcuts: (showsShortcuts) => store.setState({ showsShortcuts }),
    zoom(way) {
      zooming = zooming.then(() => zoom(way)).catch(report);
    },
  };
}
