import type { ColumnKind } from "../bindings/ColumnKind";

/** Enough for any measurement, and too few for the noise of binary fractions. */
const DIGITS = 12;
/** A large sum keeps its cents, as far as a 64-bit number holds them. */
const MOST_DIGITS = 15;

/** The model and the exports show the same digits, by `shown_number` in the protocol crate. */
export function tidy(number: number): number {
  const withCents = Math.floor(Math.log10(Math.abs(number))) + 3;
  return Number(number.toPrecision(Math.min(Math.max(withCents, DIGITS), MOST_DIGITS)));
}

/** Text such as "TBD" among numbers or dates, which counts as a gap. */
export function isOdd(text: string, kind: ColumnKind): boolean {
  if (kind === "date" || kind === "date_time") return !/^\d{4}-\d\d/.test(text);
  return kind !== "text";
}
