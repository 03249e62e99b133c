// Where a query's words are in a text. Offsets count UTF-16 units, as the DOM does.

export type Stretch = [start: number, end: number];
export type Matcher = (text: string) => Stretch[];

/** Scripts that have no spaces between words. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
const SPACED_LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
const WORD = new RegExp(`[${UNSPACED}]+|(?:${SPACED_LETTER})+`, "gu");
const IS_SPACED_LETTER = new RegExp(`^${SPACED_LETTER}`, "u");

/** Find's rule: the query as it is typed, in any case. */
export function phraseMatcher(query: string): Matcher {
  if (!query.trim()) return () => [];
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "giu");
  return (text) => stretchesOf(text, pattern);
}

/** The history's rule: each word where it begins a word, ignoring case and accents, and Chinese anywhere. */
export function wordsMatcher(query: string): Matcher {
  const words = unaccented(query).replace(/\p{M}/gu, "").match(WORD);
  if (!words) return () => [];
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map((word) => word.replace(/./gu, "$&\\p{M}*")).join("|"), "giu");
  const isSpaced = (text: string, index: number): boolean =>
    index >= 0 && IS_SPACED_LETTER.test(text.slice(index, index + 2));
  return (text) =>
    stretchesOf(unaccented(text), pattern).filter(([start]) => !(isSpaced(text, start) && isSpaced(text, start - 1)));
}

function stretchesOf(text: string, pattern: RegExp): Stretch[] {
  return [...text.matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length]);
}

/** Keeps the length, and so the offsets. */
function unaccented(text: string): string {
  return text.replace(/[\u00c0-\u04ff\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD").charAt(0));
}
