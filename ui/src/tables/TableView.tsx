import { Table2 } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { Table } from "../bindings/Table";
import { SaveMenu } from "../common/SaveMenu";
import { useActions, useAppState, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Grid, type GridSize } from "./Grid";
import { Meanings } from "./Meanings";
import { TableNotes } from "./TableNotes";
import type { ReadRows } from "./useRows";

const FORMATS = ["csv", "xlsx"] as const;

export function TableView({ table, size }: { table: Table; size?: GridSize }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { saveTable } = useActions();
  const session = useAppState((state) => state.current);
  const [describing, setDescribing] = useState(false);
  const { name, columns, meaning } = table;
  // It follows the whole table, whose rows may have changed under the same name.
  const read = useCallback<ReadRows>(
    async (range) => (session === null ? [] : host.readRows(session, table.name, range)),
    [host, session, table],
  );

  return (
    <div className="table-view" data-testid="table" data-name={name}>
      <div className="file-line">
        <Table2 />
        <span className="truncate" title={table.origin}>
          {name}
        </span>
        <button
          type="button"
          className="button quiet"
          aria-expanded={describing}
          data-testid="table-describe"
          onClick={() => setDescribing(!describing)}
        >
          {t("meanings")}
        </button>
        <SaveMenu name={name} formats={FORMATS} testId="table-save" onSave={(format) => saveTable(name, format)} />
      </div>
      {describing ? <Meanings key={name} table={table} /> : meaning && <p className="muted">{meaning}</p>}
      <TableNotes name={name} notes={table.notes} />
      <Grid
        // An order means nothing among other columns.
        key={[session, name, ...columns.map((column) => column.name)].join()}
        label={t("table-named", { name })}
        columns={columns}
        rowCount={table.row_count}
        read={read}
        size={size}
      />
    </div>
  );
}
