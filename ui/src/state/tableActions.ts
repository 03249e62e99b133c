// The current session's tables.
import type { Reading } from "../bindings/Reading";
import type { TableFormat } from "../bindings/TableFormat";
import { type Host, toProblem } from "../host/host";
import { announce } from "./announce";
import type { AppState, AppStore } from "./store";

export interface TableActions {
  listTables(): Promise<void>;
  saveTable(name: string, format: TableFormat): void;
  /** A null column means the table itself. Gives whether it worked. */
  setMeaning(name: string, column: string | null, text: string): Promise<boolean>;
  /** Gives whether it worked. */
  rereadTable(name: string, choice: Partial<Reading>): Promise<boolean>;
}

const AS_BEFORE: Reading = { day_first: null, decimal_comma: null, separator: null };

export function tableActions(host: Host, store: AppStore, report: (thrown: unknown) => void): TableActions {
  // Replies can overtake each other, so only the latest request or change counts.
  let version = 0;

  function adopt(session: string, tables: AppState["tables"]): void {
    version += 1;
    if (store.getState().current === session) store.setState({ tables });
  }

  async function inCurrent(work: (session: string) => Promise<void>): Promise<boolean> {
    const { current } = store.getState();
    if (current === null) return false;
    try {
      await work(current);
      return true;
    } catch (thrown) {
      report(thrown);
      return false;
    }
  }

  return {
    async listTables() {
      const request = ++version;
      await inCurrent(async (session) => {
        const tables = await host.listTables(session).catch(toProblem);
        if (request === version) adopt(session, tables);
      });
    },
    saveTable: (name, format) =>
      void inCurrent((session) => announce(store, "saved", host.saveTable(session, name, format))),
    setMeaning: (name, column, text) =>
      inCurrent(async (session) => {
        const changed = await host.setMeaning(session, name, column, text);
        const { current, tables } = store.getState();
        if (current !== session || !Array.isArray(tables)) return;
        store.setState({ tables: tables.map((table) => (table.name === name ? changed : table)) });
      }),
    rereadTable: (name, choice) =>
      inCurrent(async (session) => adopt(session, await host.rereadTable(session, name, { ...AS_BEFORE, ...choice }))),
  };
}
