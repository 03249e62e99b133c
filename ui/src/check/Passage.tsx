import "./check.css";
import type { ReactNode } from "react";
import { SourceChip } from "../answer/Citation";
import type { Evidence } from "../bindings/Evidence";
import { siteOf } from "../common/names";
import { useSource } from "../state/useSource";
import { useWords } from "../words/words";
import { CitedCells } from "./CitedCells";
import { Pointed } from "./Pointed";

interface Props {
  evidence: Evidence;
  differing?: string[];
  /** It is only the closest passage, and so gets no citation's chip. */
  isUncited?: boolean;
}

/** A source's own words, with the chip that opens them in place. */
export function Passage({ evidence, differing = [], isUncited = false }: Props): ReactNode {
  const { t } = useWords();
  const source = useSource(evidence.source);
  const { text, cells = [] } = evidence;
  const name = source && (siteOf(source.url) ?? source.title);
  return (
    <blockquote className="quoted" data-testid="quoted">
      {cells.length > 0 ? (
        <CitedCells cells={cells} differing={differing} />
      ) : (
        <Pointed text={text} parts={differing} />
      )}
      {!isUncited && <SourceChip number={evidence.source} evidence={[evidence]} />}{" "}
      {name && <cite>{isUncited ? t("closest-passage-in", { source: name }) : name}</cite>}
    </blockquote>
  );
}
