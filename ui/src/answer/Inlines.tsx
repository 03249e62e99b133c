import type { ComponentProps, ReactNode } from "react";
import type { Inline } from "../bindings/Inline";
import type { Style } from "../bindings/Style";
import { UnopenedLink } from "../check/UnopenedLink";
import { useIsUnopened } from "../check/useIsUnopened";
import { ExternalLink } from "../common/ExternalLink";
import { Citation } from "./Citation";
import { Formula } from "./Formula";

const CLOSING_MARKS = /^[.,:;!?)。，、：；！？）]+/;

export function Inlines({ content, sentence }: { content: Inline[]; sentence?: number }): ReactNode {
  return content.map((inline, index): ReactNode => {
    switch (inline.type) {
      case "text": {
        // A chip hangs on the word before it, as a footnote mark does.
        const next = content[index + 1];
        const own = inline.text.slice(content[index - 1]?.type === "citation" ? closingMarks(inline).length : 0);
        const text = next?.type === "citation" ? own.trimEnd() : own;
        const { link } = inline.style;
        if (!link) return <Styled key={index} text={text} style={inline.style} />;
        return (
          <Link key={index} url={link} sentence={sentence} lastRun={next?.type !== "text" || next.style.link !== link}>
            <Styled text={text} style={inline.style} />
          </Link>
        );
      }
      case "formula":
        return <Formula key={index} tex={inline.tex} display={inline.display} />;
      case "citation":
        return (
          <span key={index} className="citation-group">
            <Citation number={inline.source} sentence={sentence} />
            {closingMarks(content[index + 1])}
          </span>
        );
      case "break":
        return <br key={index} />;
      default:
        return inline satisfies never;
    }
  });
}

/** Those that a run begins with. WebKit would let them start a line after a chip, even past a word joiner. */
function closingMarks(run: Inline | undefined): string {
  if (run?.type !== "text" || run.style.code || run.style.link) return "";
  return CLOSING_MARKS.exec(run.text)?.[0] ?? "";
}

function Styled({ text, style }: { text: string; style: Style }): ReactNode {
  let node: ReactNode = text;
  if (style.code) node = <code>{node}</code>;
  if (style.italic) node = <em>{node}</em>;
  if (style.bold) node = <strong>{node}</strong>;
  if (style.strike) node = <s>{node}</s>;
  if (style.cite === "raised") node = <sup>{node}</sup>;
  return node;
}

function Link({ sentence, ...props }: ComponentProps<typeof UnopenedLink> & { sentence?: number }): ReactNode {
  return useIsUnopened(props.url, sentence) ? (
    <UnopenedLink {...props} />
  ) : (
    <ExternalLink url={props.url}>{props.children}</ExternalLink>
  );
}
