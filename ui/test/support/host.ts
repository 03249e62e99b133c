import { type Mock, vi } from "vitest";
import type { Event } from "../../src/bindings/Event";
import type { LibraryView } from "../../src/bindings/LibraryView";
import type { MenuCommand } from "../../src/bindings/MenuCommand";
import type { Session } from "../../src/bindings/Session";
import type { SetupEvent } from "../../src/bindings/SetupEvent";
import type { FileDrag, Host } from "../../src/host/host";
import { localModels, NOON, settingsView } from "./fixtures";
import { emptyLibrary } from "./library";

type Commands = Omit<Host, "onEvent" | "onSetup" | "onLibrary" | "onMenu" | "onFileDrag">;

export type ScriptedHost = Host & { [Name in keyof Commands]: Mock<Commands[Name]> } & {
  emit(event: Event): void;
  progress(event: SetupEvent): void;
  index(view: LibraryView): void;
  choose(command: MenuCommand): void;
  drag(drag: FileDrag): void;
};

/** Serves the given sessions and default settings. A test scripts any other reply that it needs. */
export function scriptedHost(sessions: Session[] = []): ScriptedHost {
  const done = () => vi.fn(async () => {});
  const unscripted = () => vi.fn(() => Promise.reject(new Error("This command was not scripted")));
  const host = {
    listSessions: vi.fn(async () =>
      sessions.map(({ session, title }) => ({ session, title, created: NOON, updated: NOON, pinned: false })),
    ),
    openSession: vi.fn(async (session: string) => {
      return (
        sessions.find((other) => other.session === session) ??
        Promise.reject({ code: "no_such_session", params: { session } })
      );
    }),
    readSettings: vi.fn(async () => settingsView()),
    readSearxng: vi.fn(async () => ({ engine: null, state: "absent", region: "world" })),
    readLocalModels: vi.fn(async () => localModels()),
    findServers: vi.fn(async () => []),
    listFiles: vi.fn(async () => []),
    readPicture: vi.fn(async (_session: string, id: string) => `data:image/png;base64,${id}`),
    listTables: vi.fn(async () => []),
    readLibrary: vi.fn(async () => emptyLibrary()),
    listLibrary: vi.fn(async () => ({ documents: [], total: 0, unread: 0 })),
    listMcpServers: vi.fn(async () => []),
    searchHistory: vi.fn(async () => []),
    readUnsent: vi.fn(async () => []),
    readStorage: vi.fn(async () => ({ path: "/data", sessions: 0, library: 0, parts: 0, other: 0 })),
    showTurn: unscripted(),
    renameSession: done(),
    pinSession: done(),
    discardSession: done(),
    restoreSession: done(),
    saveUnsent: done(),
    readActivity: unscripted(),
    saveInterface: unscripted(),
    saveInstructions: unscripted(),
    saveLimits: unscripted(),
    doctor: unscripted(),
    addToLibrary: unscripted(),
    removeFromLibrary: unscripted(),
    refreshLibrary: unscripted(),
    searchLibrary: unscripted(),
    openDocument: unscripted(),
    readPage: unscripted(),
    pickFolder: unscripted(),
    saveOcr: unscripted(),
    setupEmbedder: unscripted(),
    removeEmbedder: unscripted(),
    readMcpState: unscripted(),
    saveMcpServer: unscripted(),
    importMcpServers: unscripted(),
    removeMcpServer: unscripted(),
    switchMcpServer: unscripted(),
    setMcpPermission: unscripted(),
    openOriginal: done(),
    approveAlways: done(),
    readRows: unscripted(),
    saveTable: unscripted(),
    setMeaning: unscripted(),
    rereadTable: unscripted(),
    saveChart: unscripted(),
    saveDatabase: unscripted(),
    removeDatabase: unscripted(),
    testDatabase: unscripted(),
    openFile: done(),
    openWorkspace: done(),
    deleteSession: done(),
    stop: done(),
    readTurn: done(),
    answerWithMarks: unscripted(),
    steer: done(),
    approve: done(),
    openLink: done(),
    openDataFolder: done(),
    ask: unscripted(),
    openSnapshot: unscripted(),
    exportSession: unscripted(),
    exportAll: unscripted(),
    importSessions: unscripted(),
    pickFiles: unscripted(),
    saveModel: unscripted(),
    chooseModel: unscripted(),
    removeModel: unscripted(),
    saveSearch: unscripted(),
    saveProviders: unscripted(),
    saveSites: unscripted(),
    saveKey: unscripted(),
    testProvider: unscripted(),
    deleteKey: unscripted(),
    listModels: unscripted(),
    testModel: unscripted(),
    testSearch: unscripted(),
    saveCheck: unscripted(),
    setupChecker: unscripted(),
    cancelSetup: done(),
    removeChecker: unscripted(),
    setupSearxng: unscripted(),
    removeSearxng: unscripted(),
    setupModel: unscripted(),
    removeLocalModel: unscripted(),
    readPython: unscripted(),
    setupPython: unscripted(),
    removePython: unscripted(),
    savePython: unscripted(),
    testWolfram: unscripted(),
    saveWeb: unscripted(),
    saveFile: unscripted(),
    pickModelFile: unscripted(),
  };
  const [onEvent, emit] = channel<Event>();
  const [onSetup, progress] = channel<SetupEvent>();
  const [onLibrary, index] = channel<LibraryView>();
  const [onMenu, choose] = channel<MenuCommand>();
  const [onFileDrag, drag] = channel<FileDrag>();
  return {
    ...host,
    onEvent,
    emit,
    onSetup,
    progress,
    onLibrary,
    index,
    onMenu,
    choose,
    onFileDrag,
    drag,
  } as ScriptedHost;
}

function channel<T>(): [(listener: (value: T) => void) => () => void, (value: T) => void] {
  const listeners = new Set<(value: T) => void>();
  return [
    (listener) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    (value) => {
      for (const listener of listeners) listener(value);
    },
  ];
}

/** A reply that the test gives when it chooses. */
export function later<T>(): { promise: Promise<T>; resolve(value: T): void } {
  let resolve: (value: T) => void = () => {};
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

/** A setup that goes on until it is cancelled. */
export function untilCancelled(host: ScriptedHost): Promise<never> {
  return new Promise((_, reject) => host.cancelSetup.mockImplementation(async () => reject({ code: "stopped" })));
}
