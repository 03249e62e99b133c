import { Fragment, type ReactNode } from "react";
import type { Pod } from "../bindings/Pod";
import { linesOf, tableOf } from "./pods";

export function PodView({ pod: { title, parts } }: { pod: Pod }): ReactNode {
  return (
    <div data-testid="pod">
      {title && <h3 className="eyebrow">{title}</h3>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <div className="pod" tabIndex={0}>
        {parts.map((part, index) => (
          <Fragment key={index}>
            {part.title && <h4 className="eyebrow">{part.title}</h4>}
            <PodText text={part.text} />
          </Fragment>
        ))}
      </div>
    </div>
  );
}

function PodText({ text }: { text: string }): ReactNode {
  const rows = tableOf(text);
  if (!rows) return <p>{linesOf(text).join("\n")}</p>;
  const columns = Math.max(...rows.map((cells) => cells.length));
  return (
    <table>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} colSpan={column === cells.length - 1 ? columns - column : undefined}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
