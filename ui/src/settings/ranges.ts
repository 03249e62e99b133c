export type Range = { least: number; most: number };

/** A Chinese input method may type full-width digits. */
export function wholeNumber(typed: string): number {
  const digits = typed.normalize("NFKC").trim();
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}

export function isWithin(typed: string, { least, most }: Range): boolean {
  return wholeNumber(typed) >= least && wholeNumber(typed) <= most;
}

/** An amount of money, or NaN. Nothing at all is 0. */
export function amountOf(text: string): number {
  const digits = text.normalize("NFKC").trim().replace("。", ".");
  return /^\d{0,9}(\.\d+)?$/.test(digits) ? Number(digits) : Number.NaN;
}
