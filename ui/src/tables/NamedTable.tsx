import { Table2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Table } from "../bindings/Table";
import type { Turn } from "../bindings/Turn";
import { Disclosure } from "../check/Disclosure";
import { ProblemCard } from "../common/ProblemCard";
import { callsOf, exhibitsOf } from "../exhibits/collect";
import { useAppState } from "../state/context";
import { useTable } from "../state/useTable";
import { useWords } from "../words/words";
import type { GridSize } from "./Grid";
import { TableView } from "./TableView";

/** One of the session's tables, or why they could not be listed. */
export function NamedTable({ name, size }: { name: string; size?: GridSize }): ReactNode {
  const table = useTable(name);
  const problem = useAppState(({ tables }) => (Array.isArray(tables) ? null : tables));
  if (problem) return <ProblemCard problem={problem} />;
  return table && <TableView table={table} size={size} />;
}

/** The tables that the answer refers to. The rest is its working, which stays folded. */
export function ResultTables({ turn }: { turn: Turn }): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const tables = useAppState(({ tables }) => tables);
  const { referred_tables: referred = [] } = turn;
  const made = exhibitsOf(callsOf(turn), "table").map(({ name }) => name);
  // A single row is told well enough by the answer.
  const own = (Array.isArray(tables) ? tables : []).filter(
    ({ name, origin, row_count }) => made.includes(name) && row_count > 1 && origin !== "grid",
  );
  const working = own.filter(({ name }) => !referred.includes(name));
  const view = (table: Table): ReactNode => <TableView key={table.name} table={table} size="compact" />;
  return (
    <>
      {own.filter(({ name }) => referred.includes(name)).map(view)}
      {working.length > 0 && (
        <div>
          <Disclosure open={open} onChange={setOpen} testId="working-tables">
            <Table2 />
            {t("working-tables", { count: working.length })}
          </Disclosure>
        </div>
      )}
      {open && working.map(view)}
    </>
  );
}
