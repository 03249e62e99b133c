// The versions of a report, an answer or a draft. Pure functions only, which mirror the engine's `view::revisions`.

import type { Turn } from "../bindings/Turn";

export function originalOf({ id, revision }: Turn): number {
  return revision?.original ?? id;
}

/** Oldest first. A revision that is under way, or that failed before it wrote anything, is none. */
export function versionsOf(turns: Turn[], original: number): Turn[] {
  const isVersion = (turn: Turn): boolean =>
    turn.id === original || (turn.blocks.length > 0 && turn.status !== "running");
  return turns.filter((turn) => originalOf(turn) === original && isVersion(turn));
}

/** The same object is given each time, so that nothing is drawn again without need. */
const documents = new WeakMap<Turn, { original: Turn; document: Turn }>();

/** The wanted version, or else the newest, as a whole turn with the first version's question, research and charts. */
export function documentOf(turns: Turn[], original: Turn, wanted: number | undefined): Turn {
  const versions = versionsOf(turns, original.id);
  const version = versions.find(({ id }) => id === wanted) ?? versions.at(-1) ?? original;
  if (version === original) return original;
  const known = documents.get(version);
  if (known?.original === original) return known.document;
  const { id, revision, answer, blocks, sentences, figures, referred_tables, summary, is_checking } = version;
  const later = versions.slice(1, versions.indexOf(version) + 1).flatMap(({ steps }) => steps);
  const document: Turn = {
    ...original,
    ...{ id, revision, answer, blocks, sentences, figures, referred_tables, summary, is_checking },
    steps: [...original.steps, ...later.filter(({ type }) => type === "call")],
    research: original.research && { ...original.research, report: revision?.report ?? null },
    first_version: null,
  };
  documents.set(version, { original, document });
  return document;
}

/** The turns that are no revisions, each in its wanted version. */
export function documentsOf(turns: Turn[], wanted: number | undefined): Turn[] {
  const ids = new Set(turns.map(({ id }) => id));
  const revised = new Set(turns.map(({ revision }) => revision?.original));
  const originals = turns.filter(({ revision }) => !revision || !ids.has(revision.original));
  return originals.map((turn) => (revised.has(turn.id) ? documentOf(turns, turn, wanted) : turn));
}
