import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { expect, it } from "vitest";
import type { Table } from "../src/bindings/Table";
import type { Turn } from "../src/bindings/Turn";
import { table } from "./support/data";
import { call, session, source, turn } from "./support/fixtures";
import { scriptedHost } from "./support/host";
import { openWindow, type Window } from "./support/window";

const field = screen.getByTestId;
const rows = (): (string | null)[] => screen.queryAllByTestId("table-row").map((row) => row.textContent);

async function openTables(tables: Table[], changes?: Partial<Turn>): Promise<Window> {
  const steps = tables.map(({ name }, id) => call({ id, tool: "run_sql", exhibits: [{ type: "table", name }] }));
  const host = scriptedHost([
    session(
      "a",
      [turn(changes ?? { steps, referred_tables: ["sales"] })],
      [source(1, { kind: "table", title: "sales" })],
    ),
  ]);
  host.listTables.mockResolvedValue(tables);
  host.readRows.mockImplementation(async (_session, _name, { offset, limit }) =>
    Array.from({ length: limit }, (_, place) => [`r${offset + place}:`, offset + place === 1 ? null : 0.1 + 0.2]),
  );
  const window = await openWindow(host);
  await window.user.click(field("session"));
  await screen.findByTestId("turn");
  return window;
}

it("shows the table that the answer refers to, with units and gaps", async () => {
  await openTables([table({ name: "early" }), table(), table({ name: "mean", row_count: 1 })]);
  await waitFor(() => expect(rows()).toEqual(["r0:0.3", "r1:—", "r2:0.3"]));
  expect(field("table")).toHaveAttribute("data-name", "sales");
  expect(field("table")).toHaveTextContent("number · ¥");
});

it("shows an odd cell's text as no value, and the cents of a large sum", async () => {
  const { host, user } = await openTables([table()]);
  host.readRows.mockResolvedValue([
    ["a:", "TBD"],
    ["b:", 1234567890123.45],
  ]);
  await user.click(screen.getByRole("button", { name: /^amount/ }));
  expect(await screen.findByTitle(/“TBD” counts as no value/)).toHaveTextContent("TBD");
  expect(rows()).toContain("b:1234567890123.45");
});

it("sorts up, down and back", async () => {
  const { host, user } = await openTables([table()]);
  for (const order of [{ sort: 1, descending: false }, { sort: 1, descending: true }, { sort: null }]) {
    await user.click(screen.getByRole("button", { name: /^amount/ }));
    expect(host.readRows).toHaveBeenLastCalledWith("a", "sales", expect.objectContaining(order));
  }
});

it("reaches any of a million rows by keyboard and scroll bar", async () => {
  const { user } = await openTables([table({ row_count: 1_000_000 })]);
  field("table-scroller").focus();
  await user.keyboard("{End}{ArrowUp}");
  await waitFor(() => expect(rows().at(-1)).toBe("r999998:0.3"));
  fireEvent.scroll(field("table-scroller"), { target: { scrollTop: 4_000_000 } });
  await waitFor(() => expect(rows()[0]).toBe("r499997:0.3"));
  expect(rows()).toHaveLength(6);
});

it("saves, and records a column's meaning", async () => {
  const { host, user } = await openTables([table()]);
  host.saveTable.mockResolvedValue(null);
  host.setMeaning.mockResolvedValue(table());
  await user.click(field("table-save"));
  await user.click(field("table-save-xlsx"));
  expect(host.saveTable).toHaveBeenCalledWith("a", "sales", "xlsx");
  await user.click(field("table-describe"));
  await user.type(screen.getByLabelText("amount"), "before tax{Enter}");
  expect(host.setMeaning.mock.calls).toEqual([["a", "sales", "amount", "before tax"]]);
});

it("tells of a doubtful reading by the question, and reads the file the other way", async () => {
  const params = { column: "day", example: "03/04/2024", why: "usual" } as const;
  const doubtful = table({ notes: [{ code: "day_first", params }, { code: "no_header" }] });
  const { host, user } = await openTables([doubtful], { attachments: [{ source: 1, snapshot: 1, spans: [] }] });
  expect(field("table-note")).toHaveTextContent("The day was read first");
  host.rereadTable.mockResolvedValue([
    table({ notes: [{ code: "month_first", params: { ...params, why: "chosen" } }] }),
  ]);
  await user.click(field("table-reread"));
  expect(host.rereadTable).toHaveBeenCalledWith("a", "sales", {
    day_first: false,
    decimal_comma: null,
    separator: null,
  });
  expect(field("table-note")).toHaveTextContent("The month was read first, as you chose");
});

it("opens from the files dialog, and names the cause when rows cannot be read", async () => {
  const { host, user } = await openTables([table()], {});
  host.readRows.mockRejectedValue({ code: "internal", params: { detail: "no access" } });
  await user.click(field("show-files"));
  await user.click(field("open-table"));
  expect(await within(field("table-dialog")).findByTestId("problem")).toHaveTextContent("no access");
});
