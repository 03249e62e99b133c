// Projects, and the sessions in them.
import type { Host } from "../host/host";
import { announce } from "./announce";
import type { SessionActions } from "./sessionActions";
import type { SessionList } from "./sessionList";
import type { AppState, AppStore } from "./store";

export interface ProjectActions {
  showProjectDialog(dialog: AppState["projectDialog"]): void;
  /** Shows a new session that will be in the project. */
  askInProject(project: string): void;
  /** Null takes it out of its project. */
  moveSession(session: string, project: string | null): void;
  deleteProject(project: string, withSessions: boolean): Promise<void>;
  exportProject(project: string): void;
}

export function projectActions(
  host: Host,
  store: AppStore,
  list: SessionList,
  sessions: SessionActions,
  readLibrary: () => Promise<void>,
  report: (thrown: unknown) => void,
): ProjectActions {
  async function deleteProject(id: string, withSessions: boolean): Promise<void> {
    store.setState({ projectDialog: null });
    try {
      const deleted = withSessions ? await host.listProjectSessions(id) : [];
      await host.deleteProject(id, withSessions);
      for (const { session } of deleted) sessions.close(session);
      if (store.getState().project === id) store.setState({ project: null, reading: null });
    } catch (thrown) {
      report(thrown);
    }
    await Promise.all([readLibrary(), list.read()]);
  }

  return {
    deleteProject,
    showProjectDialog: (projectDialog) => store.setState({ projectDialog }),
    askInProject(project) {
      sessions.select(null);
      store.setState({ project });
    },
    moveSession: (session, project) => void host.moveSession(session, project).then(list.read, report),
    exportProject: (project) => void announce(store, "exported", host.exportProject(project)).catch(report),
  };
}
