// Keeps the library's state in step with the host, and opens its view and its documents.
import type { LibraryView } from "../bindings/LibraryView";
import { type Host, toProblem } from "../host/host";
import type { AppStore, DocumentRequest } from "./store";

export interface LibraryActions {
  adoptLibrary(view: LibraryView): void;
  readLibrary(): Promise<void>;
  showLibrary(): void;
  /** Null is the library itself. */
  showProject(project: string | null): void;
  addToLibrary(paths: string[]): void;
  pickLibraryFolder(): void;
  pickLibraryFiles(): void;
  removeFromLibrary(path: string): void;
  refreshLibrary(): void;
  openDocument(request: DocumentRequest): void;
  closeDocument(): void;
}

export function libraryActions(host: Host, store: AppStore): LibraryActions {
  // Events overtake replies, and a stale reply would leave finished indexing on screen for good.
  let version = 0;

  const fail = (thrown: unknown): void => store.setState({ libraryProblem: toProblem(thrown) });

  function adoptLibrary(library: LibraryView): void {
    version += 1;
    store.setState((state) => ({ library, libraryProblem: state.library && state.libraryProblem }));
  }

  async function readLibrary(): Promise<void> {
    const before = version;
    await host.readLibrary().then((view) => before === version && adoptLibrary(view), fail);
  }

  function change(work: () => Promise<LibraryView>): void {
    const before = version;
    store.setState({ libraryProblem: null });
    // If an event came meanwhile, there is no telling which of the two is newer.
    work().then((view) => (before === version ? adoptLibrary(view) : readLibrary()), fail);
  }

  function addToLibrary(paths: string[]): void {
    if (paths.length === 0) return;
    store.setState({ libraryProblem: null });
    host
      .addToLibrary(paths, store.getState().project)
      .then((importedRecords) => store.setState({ importedRecords }), fail)
      .then(readLibrary);
  }

  function showProject(project: string | null): void {
    store.setState({
      project,
      showsLibrary: true,
      showsDrawer: false,
      findRequest: null,
      arrival: null,
      evidence: null,
      reading: null,
      settingsTab: null,
      libraryProblem: null,
      importedRecords: null,
    });
    void readLibrary();
  }

  return {
    adoptLibrary,
    readLibrary,
    addToLibrary,
    showProject,
    showLibrary: () => showProject(null),
    pickLibraryFolder() {
      host.pickFolder().then((path) => addToLibrary(path === null ? [] : [path]), fail);
    },
    pickLibraryFiles() {
      host.pickFiles().then(addToLibrary, fail);
    },
    removeFromLibrary(path) {
      store.setState({ reading: null });
      change(() => host.removeFromLibrary(path, store.getState().project));
    },
    refreshLibrary: () => change(() => host.refreshLibrary()),
    openDocument: (reading) => store.setState({ reading }),
    closeDocument() {
      const opener = store.getState().reading?.opener;
      store.setState({ reading: null });
      opener?.focus();
    },
  };
}
