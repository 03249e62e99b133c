import "./check.css";
import type { ReactNode } from "react";
import type { CitedCell } from "../bindings/CitedCell";
import { useWords } from "../words/words";
import { describeCell } from "./cells";
import { Pointed } from "./Pointed";

/** A line for each cell, since a row's bare figures say nothing without their headers. */
export function CitedCells({ cells, differing = [] }: { cells: CitedCell[]; differing?: string[] }): ReactNode {
  const words = useWords();
  return cells.map((cell, index) => (
    <span key={index} className="cited-cell" data-testid="cited-cell">
      <Pointed text={describeCell(cell, words)} parts={differing} />
    </span>
  ));
}
