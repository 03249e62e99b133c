// The host sends whole values anew, and React redraws whatever has a new identity.

/** Gives a value equal to `next`, made of every part of `before` that has not changed. */
export function reuse<T>(before: unknown, next: T): T {
  if (before === next || !isComposite(before) || !isComposite(next)) return next;
  if (Array.isArray(before) !== Array.isArray(next)) return next;
  const entries = Object.entries(next).map(([key, value]) => [key, reuse(before[key], value)] as const);
  const isSame =
    entries.length === Object.keys(before).length &&
    entries.every(([key, value]) => key in before && value === before[key]);
  if (isSame) return before as T;
  return (Array.isArray(next) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as T;
}

/** As `reuse`, for a list whose items can move. */
export function reuseItems<T>(before: T[], next: T[], keyOf: (item: T) => unknown): T[] {
  const known = new Map(before.map((item) => [keyOf(item), item]));
  const items = next.map((item) => reuse(known.get(keyOf(item)), item));
  return items.length === before.length && items.every((item, index) => item === before[index]) ? before : items;
}

function isComposite(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
