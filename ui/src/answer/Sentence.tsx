// What is checked: a sentence, a table row, and a heading with a figure. One that passed is left alone.
import type { ReactNode } from "react";
import type { Align } from "../bindings/Align";
import type { Block } from "../bindings/Block";
import type { Inline } from "../bindings/Inline";
import type { Row } from "../bindings/Row";
import type { Sentence } from "../bindings/Sentence";
import { useClaim } from "../check/context";
import { Mark } from "../check/Mark";
import { isMarked, standingOf } from "../check/standing";
import { SectionButton } from "../revision/SectionButton";
import type { Claim } from "../state/store";
import { Inlines } from "./Inlines";

export function SentenceView({ sentence: { index, content } }: { sentence: Sentence }): ReactNode {
  const marked = useMarkedClaim(index);
  const [words, gap] = splitGap(content);
  return (
    <>
      <span className="sentence" data-sentence={index} data-standing={marked ? standingOf(marked.check) : undefined}>
        <Inlines content={words} sentence={index} />
      </span>
      {marked && <Mark claim={marked} />}
      <Inlines content={gap} />
    </>
  );
}

export function HeadingView({ heading }: { heading: Extract<Block, { type: "heading" }> }): ReactNode {
  // The session's title and the question hold the first two levels.
  const Heading = heading.level <= 2 ? "h3" : heading.level === 3 ? "h4" : "h5";
  return (
    <>
      {heading.level > 1 && <SectionButton index={heading.index} />}
      <Heading data-level={heading.level}>
        <SentenceView sentence={heading} />
      </Heading>
    </>
  );
}

export function RowView({ row: { index, cells }, align }: { row: Row; align: Align[] }): ReactNode {
  const marked = useMarkedClaim(index);
  return (
    <tr data-sentence={index} data-standing={marked ? standingOf(marked.check) : undefined}>
      {cells.map((cell, column) => (
        <td key={column} style={{ textAlign: align[column] }}>
          <Inlines content={cell} sentence={index} />
          {marked && column === cells.length - 1 && <Mark claim={marked} />}
        </td>
      ))}
    </tr>
  );
}

function useMarkedClaim(index: number): Claim | null {
  const claim = useClaim(index);
  return claim && isMarked(claim.check) ? claim : null;
}

/** Parts a sentence from the space or line break after it, so that its mark does not seem to begin the next. */
function splitGap(content: Inline[]): [words: Inline[], gap: Inline[]] {
  const last = content.at(-1);
  if (last?.type === "break") return [content.slice(0, -1), [last]];
  if (last?.type !== "text") return [content, []];
  const text = last.text.trimEnd();
  if (text === last.text) return [content, []];
  const gap = { ...last, text: last.text.slice(text.length), style: { ...last.style, code: false, link: null } };
  return [[...content.slice(0, -1), { ...last, text }], [gap]];
}
