import { afterFirstFrame } from "../deferred/afterFirstFrame";
import type { Host } from "../host/host";
import type { Actions } from "./actions";

/** Keeps the store and the host in step. Gives a function that ends it. */
export function followHost(host: Host, actions: Actions): () => void {
  const unsubscribe = host.onEvent((event) =>
    (event.type === "grid_row" ? actions.receiveRow : actions.receive)(event),
  );
  const unsubscribeLibrary = host.onLibrary(actions.adoptLibrary);
  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener("blur", actions.saveUnsent, { signal });
  window.addEventListener("pagehide", actions.saveUnsent, { signal });

  // A quick reply would be drawn ahead of the first frame, and hold the question box back.
  void afterFirstFrame().then(() => {
    if (signal.aborted) return;
    actions.refresh();
    void actions.restoreUnsent();
    // The command line shares the history and the settings, and sends no events.
    window.addEventListener("focus", actions.refresh, { signal });
  });

  return () => {
    unsubscribe();
    unsubscribeLibrary();
    listening.abort();
  };
}
