// What the window knows of one session, and how events and loads change it. Pure functions only.
import type { Block } from "../bindings/Block";
import type { Event } from "../bindings/Event";
import type { Research } from "../bindings/Research";
import type { Session } from "../bindings/Session";
import type { Source } from "../bindings/Source";
import type { Turn } from "../bindings/Turn";
import { reuse, reuseItems } from "./reuse";

type TurnEvent = Extract<Event, { type: "turn" }>;
type VerdictsEvent = Extract<Event, { type: "verdicts" }>;
type DraftEvent = Extract<Event, { type: "draft" }>;

export interface Thread {
  /** Null until it is loaded. */
  title: string | null;
  turns: Turn[];
  sources: Source[];
  draft: Draft | null;
  /** False while earlier turns may be missing. */
  complete: boolean;
  /** The events since a load began, which its result may predate. Null when no load is under way. */
  sinceLoad: (TurnEvent | VerdictsEvent)[] | null;
}

/** The reply that is streaming. */
export interface Draft {
  turn: number;
  blocks: Block[];
  reasoning: string;
}

export const EMPTY_THREAD: Thread = {
  title: null,
  turns: [],
  sources: [],
  draft: null,
  complete: false,
  sinceLoad: null,
};

export function applyEvent(thread: Thread, event: TurnEvent | VerdictsEvent | DraftEvent): Thread {
  if (event.type === "draft") return { ...thread, draft: extendDraft(thread.draft, event) };
  const draft = event.type === "turn" ? null : thread.draft;
  return { ...place(thread, event), draft, sinceLoad: thread.sinceLoad && [...thread.sinceLoad, event] };
}

export function beginLoad(thread: Thread): Thread {
  return { ...thread, sinceLoad: [] };
}

export function abandonLoad(thread: Thread): Thread {
  return { ...thread, sinceLoad: null };
}

/** Replaying is safe even if the result is the newer: the event that made it so is then still on its way. */
export function finishLoad(thread: Thread, session: Session): Thread {
  const turns = reuseItems(thread.turns, session.turns, idOf);
  const sources = reuseItems(thread.sources, session.sources, idOf);
  const stored: Thread = { ...EMPTY_THREAD, title: session.title, turns, sources, complete: true };
  const loaded = (thread.sinceLoad ?? []).reduce(place, stored);
  const stillStreaming = isRunning(loaded) && loaded.turns.at(-1)?.id === thread.draft?.turn;
  return { ...loaded, draft: stillStreaming ? thread.draft : null };
}

export function isRunning(thread: Thread | undefined): boolean {
  return thread?.turns.at(-1)?.status === "running";
}

export function hasReport(turn: Turn): turn is Turn & { research: Research } {
  return turn.status === "done" && Boolean(turn.research) && turn.blocks.length > 0;
}

function place(thread: Thread, event: TurnEvent | VerdictsEvent): Thread {
  if (event.type === "turn") return placeTurn(thread, event);
  const turns = thread.turns.map((turn) =>
    turn.id === event.turn.id ? reuse(turn, { ...event.turn, versions: turn.versions }) : turn,
  );
  return { ...thread, turns };
}

function placeTurn(thread: Thread, event: TurnEvent): Thread {
  const turn = reuse(asShown(thread, event.turn.id), event.turn);
  const sources = reuseItems(thread.sources, event.sources, idOf);
  if (turn.previous === null) return { ...thread, turns: [turn], sources, complete: true };
  const previous = thread.turns.findIndex(({ id }) => id === turn.previous);
  if (previous === -1) {
    return { ...thread, turns: [...thread.turns.filter(({ id }) => id !== turn.id), turn], sources, complete: false };
  }
  return { ...thread, turns: [...thread.turns.slice(0, previous + 1), turn], sources };
}

/** The turn with the blocks that are on screen, which are the draft's while that has any. */
function asShown({ turns, draft }: Thread, id: number): Turn | undefined {
  const turn = turns.findLast((other) => other.id === id);
  return turn && draft?.turn === id && draft.blocks.length > 0 ? { ...turn, blocks: draft.blocks } : turn;
}

function idOf({ id }: { id: number }): number {
  return id;
}

function extendDraft(draft: Draft | null, event: DraftEvent): Draft {
  const before = draft?.turn === event.turn ? draft : { blocks: [], reasoning: "" };
  return {
    turn: event.turn,
    blocks: reuse(before.blocks, [...before.blocks.slice(0, event.keep), ...event.blocks]),
    reasoning: before.reasoning + event.reasoning,
  };
}
