import "./grid.css";
import { Columns3, Play } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Grid } from "../bindings/Grid";
import type { Turn } from "../bindings/Turn";
import { Charts } from "../charts/Charts";
import { SaveMenu } from "../common/SaveMenu";
import { Spinner } from "../common/Spinner";
import { useActions, useAppState } from "../state/context";
import { gridRequest } from "../state/gridActions";
import { currentThread, gridTurnOf, isBusy } from "../state/selectors";
import { useWords } from "../words/words";
import { arranged, chartOf, type Sorting } from "./cells";
import { GridTable } from "./GridTable";

/** The session's grid, under the last turn that worked on it. */
export function GridView({ session, turn }: { session: string; turn: Turn }): ReactNode {
  const { t } = useWords();
  const { readGrid } = useActions();
  const grid = useAppState((state) => state.grid);
  const isLatest = useAppState((state) => gridTurnOf(currentThread(state).turns)?.id === turn.id);
  // The rows that came just before one of the turn's events may not have been passed on.
  useEffect(() => {
    if (isLatest) void readGrid();
  }, [isLatest, turn, readGrid]);

  if (!isLatest) return null;
  if (grid?.columns.length) return <FilledGrid session={session} grid={grid} />;
  return (!grid || turn.status === "running") && <Spinner label={t("loading")} />;
}

function FilledGrid({ session, grid }: { session: string; grid: Grid }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { filterGrid, showGridForm, fillGrid, saveGrid, report } = useActions();
  const filter = useAppState((state) => state.gridFilter);
  const busy = useAppState(isBusy);
  const [sorting, setSorting] = useState<Sorting | null>(null);
  const [charted, setCharted] = useState<string | null>(null);
  const { columns } = grid;
  const rows = useMemo(() => arranged(grid, filter, sorting, words), [grid, filter, sorting, words]);
  const charts = useMemo(() => grid.columns.map((_, column) => chartOf(grid, column, words)), [grid, words]);
  const chart = charts[columns.findIndex(({ key }) => key === charted)];
  const [done, total] = [grid.rows.filter(({ cells }) => cells.every(Boolean)).length, grid.rows.length];

  function sortBy(column: number): void {
    if (sorting?.column !== column) setSorting({ column, descending: false });
    else setSorting(sorting.descending ? null : { column, descending: true });
  }

  const goOn = (): Promise<void> =>
    fillGrid(
      gridRequest(
        session,
        null,
        columns.map(({ key }) => key),
      ),
    ).catch(report);

  return (
    <section className="question-grid" aria-label={t("grid")} data-testid="grid">
      <div className="question-grid-bar">
        <p role="status" data-testid="grid-progress">
          {done < total ? t("terminal-grid-progress", { done, total }) : t("library-count", { count: total })}
        </p>
        {done < total && busy && <progress value={done} max={total} aria-label={t("setup-progress")} />}
        {done < total && !busy && (
          <button type="button" className="button primary" data-testid="grid-resume" onClick={goOn}>
            <Play />
            {t("grid-resume")}
          </button>
        )}
        <label className="search-box">
          <input
            type="search"
            aria-label={t("grid-filter")}
            placeholder={t("grid-filter")}
            data-testid="grid-filter"
            value={filter}
            onChange={(event) => filterGrid(event.target.value)}
          />
        </label>
        <button
          type="button"
          className="button quiet"
          disabled={busy}
          data-testid="grid-edit"
          onClick={() => showGridForm({ session, project: null, columns })}
        >
          <Columns3 />
          {t("grid-edit")}
        </button>
        <SaveMenu name={t("grid")} formats={["xlsx", "csv"] as const} testId="grid-save" onSave={saveGrid} />
      </div>
      {chart && <Charts exhibits={[{ chart, file: "grid.svg" }]} />}
      <GridTable
        columns={columns}
        rows={rows}
        sorting={sorting}
        onSort={sortBy}
        chartable={charts.map(Boolean)}
        onChart={(column) => setCharted(columns[column]?.key === charted ? null : (columns[column]?.key ?? null))}
      />
      {rows.length === 0 && <p className="muted">{t("library-no-match")}</p>}
    </section>
  );
}
