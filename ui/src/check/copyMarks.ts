// A mark is a picture, which text that is selected by hand would leave behind.
import type { SentenceCheck } from "../bindings/SentenceCheck";
import type { Words } from "../words/words";
import { describeFlags, describeStanding, standingOf } from "./standing";

/** A mark as text, in the form that the exports give it. */
export function spellMark(check: SentenceCheck, words: Words): string {
  const { t, locale } = words;
  // A conflict's own reason says that the source says otherwise.
  const verdict = standingOf(check) === "conflict" ? t("verdict-unsupported") : describeStanding(check, words);
  const reasons = describeFlags(check, words).join(locale === "en" ? "; " : "；");
  const sign = check.verdict === "unsupported" ? "✗" : "?";
  return ` (${sign} ${reasons ? t("export-mark", { verdict, reasons }) : verdict})`;
}

/** Puts the words of each selected mark into the page while the web view copies. Gives a function that ends it. */
export function keepMarksInCopies(): () => void {
  document.addEventListener("copy", addSelectedMarks);
  return () => document.removeEventListener("copy", addSelectedMarks);
}

function addSelectedMarks(): void {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const anchors = [...document.querySelectorAll<HTMLElement>(".mark-anchor")];
  for (const anchor of anchors.filter((anchor) => range.intersectsNode(anchor) || endsJustBefore(range, anchor))) {
    const words = anchor.appendChild(new Text(anchor.dataset.copied));
    if (range.comparePoint(words, words.length) > 0) range.setEnd(words, words.length);
    // They go before the next paint, so they are never seen.
    requestAnimationFrame(() => words.remove());
  }
  if (range.toString() === selection.getRangeAt(0).toString()) return;
  selection.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
}

/** Someone who selects a sentence stops at its last word or its full stop, just short of the mark. */
function endsJustBefore(range: Range, anchor: HTMLElement): boolean {
  if (!anchor.parentNode || !range.intersectsNode(anchor.parentNode) || range.comparePoint(anchor, 0) < 0) return false;
  const gap = new Range();
  gap.setStart(range.endContainer, range.endOffset);
  gap.setEnd(anchor, 0);
  const skipped = gap.cloneContents();
  for (const chip of skipped.querySelectorAll(".citation-anchor")) chip.remove();
  return !/[\p{L}\p{N}]/u.test(skipped.textContent);
}
