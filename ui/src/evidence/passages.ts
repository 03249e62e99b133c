import type { TextPart } from "../bindings/TextPart";

export interface Passage {
  /** The index of its first part. */
  part: number;
  page: number;
}

/** The highlighted passages. One that runs over the end of a page or a place comes in several parts. */
export function passagesOf(parts: TextPart[]): Passage[] {
  const passages: Passage[] = [];
  let page = 1;
  for (const [index, part] of parts.entries()) {
    page = part.page ?? page;
    const continues = (part.page || part.place) && parts[index - 1]?.highlighted;
    if (part.highlighted && !continues) passages.push({ part: index, page });
  }
  return passages;
}
