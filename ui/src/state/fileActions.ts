// The current session's files and pictures. Paths are within its workspace.
import type { Problem } from "../bindings/Problem";
import { type Host, toProblem } from "../host/host";
import { announce } from "./announce";
import type { AppStore } from "./store";

/** Each can take megabytes. */
const KEPT_PICTURES = 64;

export interface FileActions {
  listFiles(): Promise<void>;
  openFile(path: string): void;
  saveFile(path: string): void;
  /** `content` gives the file's bytes in base64. */
  saveChart(name: string, content: Promise<string>): void;
  openWorkspace(): void;
  /** Gives a `data:` address. */
  readPicture(session: string, id: string): Promise<string | Problem>;
}

export function fileActions(host: Host, store: AppStore, report: (thrown: unknown) => void): FileActions {
  // An id is a hash of the content, so an entry never goes stale.
  const pictures = new Map<string, Promise<string | Problem>>();
  // Replies can overtake each other, so only the latest request counts.
  let latestListing: symbol | null = null;

  function inCurrent(work: (session: string) => Promise<void>): void {
    const { current } = store.getState();
    if (current !== null) work(current).catch(report);
  }

  async function listFiles(): Promise<void> {
    const session = store.getState().current;
    if (session === null) return;
    const request = Symbol();
    latestListing = request;
    const files = await host.listFiles(session).catch(toProblem);
    if (latestListing === request && store.getState().current === session) store.setState({ files });
  }

  function readPicture(session: string, id: string): Promise<string | Problem> {
    const picture =
      pictures.get(id) ??
      host.readPicture(session, id).catch((thrown) => {
        pictures.delete(id);
        return toProblem(thrown);
      });
    pictures.set(id, picture);
    const [oldest] = pictures.keys();
    if (oldest && pictures.size > KEPT_PICTURES) pictures.delete(oldest);
    return picture;
  }

  return {
    listFiles,
    readPicture,
    openFile: (path) => inCurrent((session) => host.openFile(session, path)),
    saveFile: (path) => inCurrent((session) => announce(store, "saved", host.saveFile(session, path))),
    saveChart: (name, content) => inCurrent(async () => announce(store, "saved", host.saveChart(name, await content))),
    openWorkspace: () => inCurrent((session) => host.openWorkspace(session)),
  };
}
