// Writing, sending, asking again and stopping a question in the current session.
import type { Ask } from "../bindings/Ask";
import type { Effort } from "../bindings/Effort";
import type { Job } from "../bindings/Job";
import type { Scope } from "../bindings/Scope";
import type { Turn } from "../bindings/Turn";
import { base64Of } from "../common/base64";
import { type Host, toProblem } from "../host/host";
import { rememberEffort, rememberScope, rememberToldHosts } from "./remembered";
import { currentUnsent, hasNowhereToLook, isBusy, questionOf } from "./selectors";
import type { SessionActions } from "./sessionActions";
import { type AppStore, NOTHING_UNSENT, type Unsent } from "./store";
import { unsentKeeper } from "./unsentKeeper";
import { originalOf } from "./versions";
import { without } from "./without";

export interface QuestionActions {
  /** Brings back what was in the boxes when the app last ended. */
  restoreUnsent(): Promise<void>;
  /** Saves at once what would be saved after a pause. */
  saveUnsent(): void;
  write(text: string): void;
  /** Puts an example in the box, ready to send. */
  suggest(text: string): void;
  attach(paths: string[]): void;
  pickFiles(): void;
  pastePictures(pictures: Promise<Blob[]>): void;
  detach(path: string): void;
  /** Holds for the next question only. */
  chooseJob(job: Job): void;
  chooseScope(scope: Scope): void;
  chooseEffort(effort: Effort): void;
  /** The user has read that the library's passages go to this host. */
  acknowledgeHost(name: string): void;
  send(): Promise<void>;
  /** Keeps what is typed in a question's editor. Null closes the editor. */
  editQuestion(session: string | null, edit: { turn: number; text: string } | null): void;
  /** Adds a version of the turn, with its attachments. Gives whether the question was recorded. */
  askAgain(turn: Turn, question: string): Promise<boolean>;
  /** Goes on with the unfinished research that ends the session. */
  resume(turn: Turn): Promise<void>;
  stop(): void;
}

export function questionActions(
  host: Host,
  store: AppStore,
  sessions: SessionActions,
  report: (thrown: unknown) => void,
): QuestionActions {
  const keeper = unsentKeeper(host, store, report);
  const unsentIn = (session: string | null): Unsent => store.getState().unsent.get(session) ?? NOTHING_UNSENT;

  function change(session: string | null, changes: Partial<Unsent>): void {
    const next = { ...unsentIn(session), ...changes };
    const { text, attachments, job, sending, problem } = next;
    const isBlank = !text && attachments.length === 0 && job === "answer" && !sending && !problem;
    store.setState(({ unsent }) => ({
      unsent: isBlank ? without(unsent, session) : new Map(unsent).set(session, next),
    }));
    if ("text" in changes || "attachments" in changes || "job" in changes) keeper.saveSoon(session);
  }

  function editAndFocus(changes: Partial<Unsent>): void {
    const { current, focusRequests } = store.getState();
    change(current, { ...changes, problem: null });
    store.setState({ focusRequests: focusRequests + 1 });
  }

  function attach(paths: string[]): void {
    editAndFocus({ attachments: [...new Set([...currentUnsent(store.getState()).attachments, ...paths])] });
  }

  /** Gives the session that recorded the question, or null if nothing was recorded. */
  async function ask(request: Omit<Ask, "offline" | "scope">): Promise<string | null> {
    if (isBusy(store.getState()) || hasNowhereToLook(store.getState())) return null;
    keeper.saveNow();
    change(request.session, { sending: true, problem: null });
    try {
      const { scope, effort, project } = store.getState();
      const place = request.session === null && project !== null && { project };
      return await host.ask({ ...request, ...place, offline: false, scope, ...(effort !== "standard" && { effort }) });
    } catch (thrown) {
      change(request.session, { problem: toProblem(thrown) });
      return null;
    } finally {
      change(request.session, { sending: false });
    }
  }

  async function send(): Promise<void> {
    const origin = store.getState().current;
    const { text, attachments, job } = unsentIn(origin);
    const question = questionOf(unsentIn(origin));
    if (!question) return;
    const session = await ask({ session: origin, question, attachments, ...(job !== "answer" && { job }) });
    if (session === null) return;

    // Reading attachments takes a while, and what was added meanwhile belongs to the next question.
    const now = unsentIn(origin);
    change(origin, NOTHING_UNSENT);
    change(session, {
      text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text,
      attachments: now.attachments.filter((path) => !attachments.includes(path)),
    });
    keeper.saveNow();
    const { current, showsLibrary, reading, project } = store.getState();
    if (origin !== null || current !== null) return;
    sessions.select(session);
    // The user may have gone to the library meanwhile.
    store.setState({ showsLibrary, reading, project });
  }

  return {
    attach,
    send,
    restoreUnsent: keeper.restore,
    saveUnsent: keeper.saveNow,
    write: (text) => change(store.getState().current, { text }),
    suggest: (text) => editAndFocus({ text }),
    chooseJob: (job) => editAndFocus({ job }),
    pickFiles() {
      host.pickFiles().then(attach, report);
    },
    pastePictures(pictures) {
      const keep = async (picture: Blob): Promise<string> => host.keepPasted(await base64Of(picture));
      pictures.then((found) => Promise.all(found.map(keep))).then(attach, report);
    },
    editQuestion(session, edit) {
      store.setState(({ questionEdits }) => ({
        questionEdits: edit ? new Map(questionEdits).set(session, edit) : without(questionEdits, session),
      }));
    },
    chooseEffort(effort) {
      store.setState({ effort });
      rememberEffort(effort);
    },
    detach(path) {
      editAndFocus({ attachments: currentUnsent(store.getState()).attachments.filter((other) => other !== path) });
    },
    chooseScope(scope) {
      store.setState({ scope });
      rememberScope(scope);
    },
    acknowledgeHost(name) {
      store.setState(({ toldHosts }) => ({ toldHosts: [...toldHosts, name] }));
      rememberToldHosts(store.getState().toldHosts);
      editAndFocus({});
    },
    async askAgain(turn, question) {
      // A revised answer is asked again from its first version.
      const { job } = turn;
      const id = job === "revise" ? turn.id : originalOf(turn);
      editAndFocus({});
      return (await ask({ session: store.getState().current, question, attachments: [], replaces: id, job })) !== null;
    },
    async resume({ question }) {
      editAndFocus({});
      await ask({ session: store.getState().current, question, attachments: [], job: "research" });
    },
    stop() {
      const { current } = store.getState();
      // A turn that another process runs sends no closing event.
      if (current !== null) host.stop(current).then(sessions.reloadSessions, report);
    },
  };
}
