// Keeps what is in the question boxes with the host, so that it survives a restart.
import type { Host } from "../host/host";
import { type AppStore, NOTHING_UNSENT } from "./store";

const PAUSE_MS = 300;

export interface UnsentKeeper {
  restore(): Promise<void>;
  saveSoon(session: string | null): void;
  saveNow(): void;
}

export function unsentKeeper(host: Host, store: AppStore, report: (thrown: unknown) => void): UnsentKeeper {
  const unsaved = new Set<string | null>();
  // What was changed before the stored text arrived is the newer, even if it is empty by now.
  let changedEarly: Set<string | null> | null = new Set();
  let timer: ReturnType<typeof setTimeout> | undefined;
  // One at a time, or a slow save could bring back a question that has been sent.
  let saving = Promise.resolve();

  function saveNow(): void {
    clearTimeout(timer);
    for (const session of unsaved) {
      const { text, attachments, job } = store.getState().unsent.get(session) ?? NOTHING_UNSENT;
      saving = saving.then(() => host.saveUnsent({ session, text, attachments, job })).catch(report);
    }
    unsaved.clear();
  }

  store.subscribe((state, before) => {
    if (state.current !== before.current) saveNow();
  });

  return {
    saveNow,
    saveSoon(session) {
      unsaved.add(session);
      changedEarly?.add(session);
      clearTimeout(timer);
      timer = setTimeout(saveNow, PAUSE_MS);
    },
    async restore() {
      const stored = await host.readUnsent().catch(report);
      if (!changedEarly) return;
      const unsent = new Map(store.getState().unsent);
      for (const { session, ...question } of stored ?? []) {
        if (!changedEarly.has(session)) unsent.set(session, { ...NOTHING_UNSENT, ...question });
      }
      changedEarly = null;
      store.setState({ unsent });
    },
  };
}
