// Where each citation leads. The chips, the list under an answer and the copied text all ask here.
import type { Block } from "../bindings/Block";
import type { CitedCell } from "../bindings/CitedCell";
import type { Excerpt } from "../bindings/Excerpt";
import type { Inline } from "../bindings/Inline";
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { Source } from "../bindings/Source";
import type { Turn } from "../bindings/Turn";
import { spansOf } from "../check/cells";
import type { Spot } from "../words/words";

export interface Target extends Excerpt, Spot {
  passage: string | null;
  cells: CitedCell[];
}

export type Grounds = Pick<SentenceCheck, "evidence" | "flags" | "differences">;

/** Null if the citation leads nowhere. A later turn may have given its number to a source that it never meant. */
export function targetOf(source: Source | undefined, check: Grounds | undefined): Target | null {
  if (!source) return null;
  const evidence = check?.evidence.find((entry) => entry.source === source.id);
  if (evidence) {
    const { snapshot, text, page, place, cells = [] } = evidence;
    return { source: source.id, snapshot, spans: spansOf(evidence), passage: text, cells, page, place };
  }
  if (check && wasMissing(source, check)) return null;
  return { source: source.id, snapshot: source.snapshot, spans: [], passage: null, cells: [] };
}

/** A real source can lack a passage too, so the check must name this one, or else name none. */
function wasMissing({ id }: Source, { flags, differences }: Grounds): boolean {
  const missing = differences.filter(({ flag }) => flag === "no_such_source");
  if (missing.length === 0) return flags.includes("no_such_source");
  return missing.some(({ claim }) => claim === `[${id}]`);
}

/** One excerpt for each source that the answer cites, by number, with every passage cited from its snapshot. */
export function citedExcerpts(turn: Turn, sources: Source[]): Excerpt[] {
  const checks = new Map(turn.sentences.map((check) => [check.index, check]));
  const byId = new Map(sources.map((source) => [source.id, source]));
  const cited = new Map<number, Excerpt>();

  for (const { index, content } of turn.blocks.flatMap(runsOf)) {
    for (const inline of content) {
      if (inline.type !== "citation") continue;
      const target = targetOf(byId.get(inline.source), index === undefined ? undefined : checks.get(index));
      if (!target) continue;
      const { source, snapshot, spans } = target;
      const known = cited.get(source);
      if (!known?.spans.length) cited.set(source, { source, snapshot, spans });
      else if (known.snapshot === snapshot) {
        known.spans.push(
          ...spans.filter((span) => !known.spans.some(({ start, end }) => start === span.start && end === span.end)),
        );
      }
    }
  }
  for (const { spans } of cited.values()) spans.sort((a, b) => a.start - b.start);
  return [...cited.values()].sort((a, b) => a.source - b.source);
}

/** In rising order, whether or not there is such a source. */
export function citedNumbers(blocks: Block[]): number[] {
  const inlines = blocks.flatMap(runsOf).flatMap(({ content }) => content);
  const numbers = inlines.flatMap((inline) => (inline.type === "citation" ? inline.source : []));
  return [...new Set(numbers)].sort((a, b) => a - b);
}

export function withReferences(answer: string, references: Source[], heading: string): string {
  if (references.length === 0) return answer;
  const lines = references.map(({ id, title, url }) => `- [${id}] ${title}${url ? ` <${url}>` : ""}`);
  return `${answer.trimEnd()}\n\n**${heading}**\n\n${lines.join("\n")}\n`;
}

/** Every stretch of inline content, with its sentence's index if it is checked as one. */
function runsOf(block: Block): { index?: number; content: Inline[] }[] {
  switch (block.type) {
    case "paragraph":
      return block.sentences;
    case "heading":
      return [block];
    case "list":
      return block.items.flatMap((item) => item.blocks.flatMap(runsOf));
    case "quote":
      return block.blocks.flatMap(runsOf);
    case "table":
      return [
        { content: block.head.flat() },
        ...block.rows.map(({ index, cells }) => ({ index, content: cells.flat() })),
      ];
    case "code":
    case "formula":
    case "rule":
      return [];
  }
}
