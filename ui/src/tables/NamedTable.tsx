import type { ReactNode } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { useAppState } from "../state/context";
import { findTable, useTable } from "../state/useTable";
import type { GridSize } from "./Grid";
import { TableView } from "./TableView";

/** One of the session's tables, or why they could not be listed. */
export function NamedTable({ name, size }: { name: string; size?: GridSize }): ReactNode {
  const table = useTable(name);
  const problem = useAppState(({ tables }) => (Array.isArray(tables) ? null : tables));
  if (problem) return <ProblemCard problem={problem} />;
  return table && <TableView table={table} size={size} />;
}

/** The last of a turn's tables that has several rows. A single row is told well enough by the answer. */
export function ResultTable({ names }: { names: string[] }): ReactNode {
  const table = useAppState((state) =>
    names.map((name) => findTable(state, name)).findLast((table) => table && table.row_count > 1),
  );
  return table && <TableView table={table} size="compact" />;
}
