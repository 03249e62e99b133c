// Keeps the list of sessions in step with the host.
import type { Host } from "../host/host";
import { reuseItems } from "./reuse";
import type { AppStore } from "./store";

const PAGE = 100;

export interface SessionList {
  /** The sessions that were deleted lately. A slow listing may still hold them, and they may still send events. */
  gone: Set<string>;
  read(): Promise<void>;
  readMore(): void;
}

export function sessionList(host: Host, store: AppStore, report: (thrown: unknown) => void): SessionList {
  const gone = new Set<string>();
  let limit = PAGE;
  // Replies can overtake each other, so only the latest request counts.
  let pending: symbol | null = null;

  async function read(): Promise<void> {
    const request = Symbol();
    pending = request;
    const listed = await host.listSessions(limit).catch(report);
    if (pending !== request) return;
    pending = null;
    if (!listed) return;
    const kept = listed.filter(({ session }) => !gone.has(session));
    store.setState(({ summaries }) => ({
      summaries: reuseItems(summaries ?? [], kept, ({ session }) => session),
      hasOlderSessions: listed.length >= limit,
    }));
  }

  function readMore(): void {
    if (pending || !store.getState().hasOlderSessions) return;
    limit += PAGE;
    void read();
  }

  return { gone, read, readMore };
}
