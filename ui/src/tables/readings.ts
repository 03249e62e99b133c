import type { Reading } from "../bindings/Reading";
import type { TableNote } from "../bindings/TableNote";
import type { Words } from "../words/words";

const SEPARATORS = { comma: ",", semicolon: ";", tab: "\t", bar: "|" };

/** The ways in which the file could be read instead. A note that tells of no doubt has none. */
export function otherReadings(note: TableNote, { t }: Words): { label: string; choice: Partial<Reading> }[] {
  switch (note.code) {
    case "day_first":
      return [{ label: t("reread-month-first"), choice: { day_first: false } }];
    case "month_first":
      return [{ label: t("reread-day-first"), choice: { day_first: true } }];
    case "decimal_comma":
      return [{ label: t("reread-decimal-point"), choice: { decimal_comma: false } }];
    case "decimal_point":
      return [{ label: t("reread-decimal-comma"), choice: { decimal_comma: true } }];
    case "separator":
      return Object.entries(SEPARATORS)
        .filter((names) => !names.includes(note.params.separator))
        .map(([sign, separator]) => ({ label: t("reread-separator", { sign }), choice: { separator } }));
    default:
      return [];
  }
}
