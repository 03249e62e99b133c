// What follows from the state. Pure functions only.
import type { ProjectView } from "../bindings/ProjectView";
import type { Turn } from "../bindings/Turn";
import { fileName } from "../common/names";
import { type AppState, NOTHING_UNSENT, type Unsent } from "./store";
import { EMPTY_THREAD, isRunning, type Thread } from "./thread";
import { documentOf } from "./versions";

export function currentThread({ current, threads }: AppState): Thread {
  return (current !== null && threads.get(current)) || EMPTY_THREAD;
}

export function currentUnsent({ current, unsent }: AppState): Unsent {
  return unsent.get(current) ?? NOTHING_UNSENT;
}

/** Whether the current session can take no question just now. */
export function isBusy(state: AppState): boolean {
  return isRunning(currentThread(state)) || currentUnsent(state).sending;
}

export function isDraftTurn(state: AppState, turn: number | null): boolean {
  const { turns } = currentThread(state);
  const original = turns.find(({ id }) => id === turn)?.revision?.original ?? turn;
  return turns.some(({ id, job }) => id === original && job === "check_draft");
}

/** The report in the reading view, in the version that is shown. */
export function shownReportOf(state: AppState): Turn | undefined {
  const { turns } = currentThread(state);
  const original = turns.find(({ id }) => id === state.shownReport);
  return original && documentOf(turns, original, state.shownVersion ?? undefined);
}

export function hasSidePane({ evidence, reading }: AppState): boolean {
  return evidence !== null || reading !== null;
}

/** Whether there is no room for the sidebar beside the rest. */
export function isCramped(state: AppState): boolean {
  return state.panesThatFit < (hasSidePane(state) ? 3 : 2);
}

export function showsSidebar(state: AppState): boolean {
  return isCramped(state) ? state.showsDrawer : !state.hidesSidebar;
}

/** Empty while there is nothing to send. A draft is the text, or else one file, which needs no words with it. */
export function questionOf({ text, attachments, job }: Unsent): string {
  if (job !== "check_draft") return text.trim();
  return attachments.length > 1 ? "" : text.trim() || fileName(attachments[0] ?? "");
}

/** The settings are not read again after a question, so the list of sessions tells of that. */
export function showsFirstRun({ settings, current, summaries, project }: AppState): boolean {
  return Boolean(settings?.is_first_run) && current === null && project === null && !summaries?.length;
}

/** The project of what is on screen. */
export function shownProject({
  current,
  project,
  showsLibrary,
  summaries,
  library,
}: AppState): ProjectView | undefined {
  const id =
    showsLibrary || current === null ? project : summaries?.find(({ session }) => session === current)?.project;
  return library?.projects.find((other) => other.id === id);
}

export function hasNoDocuments(state: AppState): boolean {
  return state.library?.documents === 0 && !shownProject(state);
}

export function hasNowhereToLook(state: AppState): boolean {
  return state.scope === "library" && hasNoDocuments(state);
}

/** Whoever has switched text recognition off is not offered it. */
export function lacksOcr({ library, settings }: AppState): boolean {
  return library?.has_ocr === false && settings?.settings.library.ocr === true;
}

/** The last turn that worked on the grid. It shows all that an earlier one filled. */
export function gridTurnOf(turns: Turn[]): Turn | undefined {
  return turns.findLast(({ job, has_grid }) => has_grid || job === "grid");
}
