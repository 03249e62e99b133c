import { type Mock, vi } from "vitest";
import { type Commands, commands } from "../../src/bindings/Commands";
import type { DoctorFinding } from "../../src/bindings/DoctorFinding";
import type { Event } from "../../src/bindings/Event";
import type { LibraryView } from "../../src/bindings/LibraryView";
import type { MenuCommand } from "../../src/bindings/MenuCommand";
import type { Session } from "../../src/bindings/Session";
import type { SetupEvent } from "../../src/bindings/SetupEvent";
import type { FileDrag, Host } from "../../src/host/host";
import { localModels, NOON, settingsView } from "./fixtures";
import { emptyLibrary } from "./library";

export type ScriptedHost = Host & { [Name in keyof Commands]: Mock<Commands[Name]> } & {
  emit(event: Event): void;
  progress(event: SetupEvent): void;
  index(view: LibraryView): void;
  choose(command: MenuCommand): void;
  find(finding: DoctorFinding): void;
  drag(drag: FileDrag): void;
};

/** Serves the given sessions and default settings. A test scripts any other reply that it needs. */
export function scriptedHost(sessions: Session[] = []): ScriptedHost {
  const done = () => vi.fn(async () => {});
  const unscripted = Object.keys(commands(Promise.reject)).map((name) => [
    name,
    vi.fn(() => Promise.reject(new Error("This command was not scripted"))),
  ]);
  const host = {
    ...Object.fromEntries(unscripted),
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
    readSearxng: vi.fn(async () => ({ engine: null, state: "absent", region: "world", is_old: false })),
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
    listCopies: vi.fn(async () => []),
    readStorage: vi.fn(async () => ({ path: "/data", sessions: 0, library: 0, parts: 0, other: 0 })),
    renameSession: done(),
    pinSession: done(),
    discardSession: done(),
    restoreSession: done(),
    saveUnsent: done(),
    openOriginal: done(),
    approveAlways: done(),
    openFile: done(),
    openWorkspace: done(),
    deleteSession: done(),
    stop: done(),
    readTurn: done(),
    steer: vi.fn(async () => true),
    approve: done(),
    openLink: done(),
    openDataFolder: done(),
    cancelSetup: done(),
  };
  const [onEvent, emit] = channel<Event>();
  const [onSetup, progress] = channel<SetupEvent>();
  const [onLibrary, index] = channel<LibraryView>();
  const [onFinding, find] = channel<DoctorFinding>();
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
    onFinding,
    find,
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
