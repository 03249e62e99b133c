import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { Modal } from "../common/Modal";
import { ProblemCard } from "../common/ProblemCard";
import { useAppState } from "../state/context";
import { useWords } from "../words/words";
import { TableView } from "./TableView";

/** The session's tables, each of which opens in a dialog. */
export function TableList(): ReactNode {
  const { t } = useWords();
  const tables = useAppState((state) => state.tables);
  if (tables && !Array.isArray(tables)) return <ProblemCard problem={tables} />;
  if (!tables?.length) return null;
  return (
    <div className="table-list">
      <h3 className="eyebrow">{t("tables")}</h3>
      <ul className="file-list">
        {tables.map((table) => (
          <li key={table.name} className="file-line" data-testid="listed-table" data-name={table.name}>
            <Table2 />
            <span className="truncate" title={table.origin}>
              {table.name}
            </span>
            <small>{t("table-rows", { count: table.row_count })}</small>
            <Modal
              name="table-dialog"
              title={t("table-named", { name: table.name })}
              trigger={
                <button
                  type="button"
                  className="button quiet"
                  aria-label={t("file-open-named", { name: table.name })}
                  data-testid="open-table"
                >
                  {t("file-open")}
                </button>
              }
            >
              <TableView table={table} size="large" />
            </Modal>
          </li>
        ))}
      </ul>
    </div>
  );
}
