import type { Chart } from "../../src/bindings/Chart";
import type { Table } from "../../src/bindings/Table";

export function table(changes: Partial<Table> = {}): Table {
  return {
    name: "sales",
    origin: "uploads/sales.csv",
    columns: [
      { name: "region", kind: "text", unit: null, meaning: "" },
      { name: "amount", kind: "real", unit: "¥", meaning: "" },
    ],
    row_count: 3,
    meaning: "",
    notes: [],
    ...changes,
  };
}

export function chart(changes: Partial<Chart> = {}): Chart {
  return {
    kind: "line",
    title: "Sunshine",
    table: "weather",
    x: { label: "date", unit: null, scale: "time", categories: [] },
    y: { label: "sunshine", unit: "h", scale: "linear", categories: [] },
    series: [{ name: "上海", points: [4.5, null, 7].map((hours, day) => [Date.UTC(2024, 2, day + 1), hours]) }],
    bin_width: null,
    ...changes,
  };
}
