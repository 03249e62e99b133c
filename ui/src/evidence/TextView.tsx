import { Fragment, type ReactNode, useLayoutEffect, useRef } from "react";
import type { CitedCell } from "../bindings/CitedCell";
import type { SourceKind } from "../bindings/SourceKind";
import type { TextPart } from "../bindings/TextPart";
import { Pointed } from "../check/Pointed";
import { useWords } from "../words/words";
import { cellsByPart } from "./passages";
import { useHandedFocus } from "./useHandedFocus";

interface Props {
  parts: TextPart[];
  /** The index of the part to scroll to. */
  target: number | undefined;
  kind: SourceKind;
  cells: CitedCell[];
  differing: string[];
}

export function TextView({ parts, target, kind, cells, differing }: Props): ReactNode {
  const { t, describeSpot } = useWords();
  const text = useRef<HTMLElement>(null);
  const cellAt = cellsByPart(parts, cells);
  useHandedFocus(text);

  useLayoutEffect(() => {
    const scroller = text.current;
    const mark = scroller?.querySelector<HTMLElement>(`mark[data-part="${target}"]`);
    // By its start, since a passage can be taller than the pane.
    if (scroller && mark) scroller.scrollTop = mark.offsetTop - scroller.clientHeight / 4;
  }, [target]);

  return (
    <section
      className="snapshot-text"
      ref={text}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus.
      tabIndex={0}
      aria-label={t("snapshot-text")}
      data-kind={kind}
    >
      {parts.map((part, index) => (
        <Fragment key={index}>
          {/* A heading is in the text already. */}
          {(part.page || (part.place && part.place.type !== "heading")) && (
            <span className="snapshot-page" data-testid={part.page ? "page-rule" : "place-rule"}>
              {describeSpot(part)}
            </span>
          )}
          {part.highlighted ? (
            <mark data-testid="passage" data-part={index} data-column={cellAt.get(index)?.column}>
              <Pointed text={part.text} parts={differing} />
            </mark>
          ) : (
            part.text
          )}
        </Fragment>
      ))}
    </section>
  );
}
