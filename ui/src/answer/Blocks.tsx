import { Square, SquareCheck } from "lucide-react";
import { Fragment, memo, type ReactNode } from "react";
import type { Block } from "../bindings/Block";
import type { ListItem } from "../bindings/ListItem";
import { useWords } from "../words/words";
import { CodeBlock } from "./CodeBlock";
import { Formula } from "./Formula";
import { Inlines } from "./Inlines";
import { HeadingView, RowView, SentenceView } from "./Sentence";

/** Blocks are keyed by position: a stream only ever replaces the last few. */
export function Blocks({ blocks, after }: { blocks: Block[]; after?: (block: number) => ReactNode }): ReactNode {
  return blocks.map((block, index) => (
    <Fragment key={index}>
      <BlockView block={block} />
      {after?.(index)}
    </Fragment>
  ));
}

const BlockView = memo(function BlockView({ block }: { block: Block }): ReactNode {
  switch (block.type) {
    case "paragraph":
      return (
        <p>
          {block.sentences.map((sentence) => (
            <SentenceView key={sentence.index} sentence={sentence} />
          ))}
        </p>
      );
    case "heading":
      return <HeadingView heading={block} />;
    case "list": {
      const items = block.items.map((item, index) => <Item key={index} item={item} />);
      return block.start === null ? <ul>{items}</ul> : <ol start={block.start}>{items}</ol>;
    }
    case "quote":
      return (
        <blockquote>
          <Blocks blocks={block.blocks} />
        </blockquote>
      );
    case "code":
      return <CodeBlock language={block.language} text={block.text} />;
    case "formula":
      return <Formula tex={block.tex} display />;
    case "table":
      return <Table table={block} />;
    case "rule":
      return <hr />;
  }
});

function Item({ item: { checked, blocks } }: { item: ListItem }): ReactNode {
  const { t } = useWords();
  return (
    <li className={checked === null ? undefined : "task"}>
      {checked === true && <SquareCheck role="img" aria-label={t("task-done")} />}
      {checked === false && <Square role="img" aria-label={t("task-open")} />}
      <Blocks blocks={blocks} />
    </li>
  );
}

function Table({ table: { align, head, rows } }: { table: Extract<Block, { type: "table" }> }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus.
    <div className="table-scroller" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {head.map((cell, column) => (
              <th key={column} scope="col" style={{ textAlign: align[column] }}>
                <Inlines content={cell} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <RowView key={row.index} row={row} align={align} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
