import { useEffect, useRef, useState } from "react";
import type { Problem } from "../bindings/Problem";
import type { RowRange } from "../bindings/RowRange";
import { type Cell, toProblem } from "../host/host";

/** Two are read at once, so that the rows in view are covered wherever they begin. */
const PAGE_ROWS = 100;

export type ReadRows = (range: RowRange) => Promise<Cell[][]>;
export type Order = Pick<RowRange, "sort" | "descending">;

interface Rows {
  /** Undefined until it has been read. */
  rowAt(index: number): Cell[] | undefined;
  problem: Problem | null;
}

/** The rows from `first` on. They are read again when `read` changes, and the old ones stay until then. */
export function useRows(read: ReadRows, first: number, order: Order): Rows {
  const offset = first - (first % PAGE_ROWS);
  const [loaded, setLoaded] = useState<{ offset: number; order: Order; rows: Cell[][] } | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);
  const queue = useRef(Promise.resolve());

  useEffect(() => {
    let isWanted = true;
    // One at a time, so that dragging the scroll bar skips the places that it has passed.
    queue.current = queue.current.then(async () => {
      if (!isWanted) return;
      try {
        setLoaded({ offset, order, rows: await read({ offset, limit: 2 * PAGE_ROWS, ...order }) });
        setProblem(null);
      } catch (thrown) {
        setProblem(toProblem(thrown));
      }
    });
    return () => {
      isWanted = false;
    };
  }, [read, offset, order]);

  return { rowAt: (index) => (loaded?.order === order ? loaded.rows[index - loaded.offset] : undefined), problem };
}
