import type { Table } from "../bindings/Table";
import { useAppState } from "./context";
import type { AppState } from "./store";

export function useTable(name: string | undefined): Table | undefined {
  return useAppState((state) => findTable(state, name));
}

export function findTable({ tables }: AppState, name: string | undefined): Table | undefined {
  return Array.isArray(tables) ? tables.find((table) => table.name === name) : undefined;
}
