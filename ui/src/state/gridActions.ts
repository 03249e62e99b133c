// The current session's grid: reading it, filling it, and following a cell to its passage.
import type { Ask } from "../bindings/Ask";
import type { Chart } from "../bindings/Chart";
import type { Event } from "../bindings/Event";
import type { Grid } from "../bindings/Grid";
import type { GridRow } from "../bindings/GridRow";
import type { TableFormat } from "../bindings/TableFormat";
import { cellNamed } from "../grid/cells";
import type { Host } from "../host/host";
import { announce } from "./announce";
import type { SessionActions } from "./sessionActions";
import type { AppState, AppStore } from "./store";

/** Rows can come by the hundred in a second, and are drawn together. */
const BETWEEN_DRAWINGS_MS = 100;

export interface GridActions {
  readGrid(): Promise<void>;
  receiveRow(event: Event): void;
  showGridForm(form: AppState["gridForm"]): void;
  /** Rejects if nothing was recorded, so that the form can stay open. */
  fillGrid(request: Ask): Promise<void>;
  filterGrid(text: string): void;
  openCell(row: GridRow, column: number, opener: HTMLElement): void;
  reviewCell(source: number, column: string, value: string | null): Promise<void>;
  /** Leads from a bar to the cell, or the rows, that it stands for. */
  followChart(chart: Chart, category: string, series: string, opener: HTMLElement): void;
  saveGrid(format: TableFormat): void;
}

export function gridRequest(session: string | null, project: string | null, columns: string[]): Ask {
  return { session, question: "", attachments: [], offline: true, job: "grid", columns, ...(project && { project }) };
}

export function gridActions(
  host: Host,
  store: AppStore,
  sessions: SessionActions,
  report: (thrown: unknown) => void,
): GridActions {
  // A reading may be older than the rows that came while it was under way, so those are kept until it ends.
  let arrived = new Map<number, GridRow>();
  let reading: symbol | null = null;
  let isDue = false;

  function withArrived({ columns, rows }: Grid): Grid {
    const newest = (row: GridRow): GridRow => {
      const newer = arrived.get(row.source);
      if (newer?.cells.length !== row.cells.length) return row;
      return { ...row, cells: row.cells.map((cell, column) => cell ?? newer.cells[column] ?? null) };
    };
    return { columns, rows: rows.map(newest) };
  }

  async function readGrid(): Promise<void> {
    const { current } = store.getState();
    if (current === null) return;
    const request = Symbol();
    reading = request;
    arrived = new Map();
    const grid = await host.readGrid(current).catch(report);
    if (reading !== request) return;
    reading = null;
    if (grid && store.getState().current === current) store.setState({ grid: withArrived(grid) });
  }

  function drawArrived(): void {
    isDue = false;
    if (reading) return;
    store.setState(({ grid }) => ({ grid: grid && withArrived(grid) }));
    arrived = new Map();
  }

  function openCell(row: GridRow, position: number, opener: HTMLElement): void {
    const { current: session, grid } = store.getState();
    const column = grid?.columns[position]?.key;
    if (session === null || column === undefined) return;
    const { source, snapshot } = row;
    const passage = row.cells[position]?.check?.evidence[0];
    const excerpt = { source, snapshot, spans: passage ? [passage.span] : [] };
    store.setState({ evidence: { session, excerpt, claim: null, cell: { source, column }, opener } });
  }

  return {
    readGrid,
    openCell,
    receiveRow(event) {
      if (event.type !== "grid_row" || event.session !== store.getState().current) return;
      arrived.set(event.row.source, event.row);
      if (!isDue) setTimeout(drawArrived, BETWEEN_DRAWINGS_MS);
      isDue = true;
    },
    showGridForm: (gridForm) => store.setState({ gridForm }),
    async fillGrid(request) {
      const session = await host.ask(request);
      store.setState({ gridForm: null });
      if (request.session === null) sessions.select(session);
    },
    filterGrid: (gridFilter) => store.setState({ gridFilter }),
    async reviewCell(source, column, value) {
      const { current } = store.getState();
      if (current !== null) await host.reviewCell(current, source, column, value).then(readGrid, report);
    },
    followChart(chart, category, series, opener) {
      const { grid } = store.getState();
      const found = grid && (cellNamed(grid, category, series) ?? cellNamed(grid, category, chart.y.label));
      if (found) openCell(found.row, found.column, opener);
      else if (grid?.columns.some(({ question }) => question === chart.x.label))
        store.setState({ gridFilter: category });
    },
    saveGrid(format) {
      const { current } = store.getState();
      if (current !== null) announce(store, "saved", host.saveGrid(current, format)).catch(report);
    },
  };
}
