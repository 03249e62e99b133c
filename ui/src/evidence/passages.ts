import type { CitedCell } from "../bindings/CitedCell";
import type { TextPart } from "../bindings/TextPart";
import { highlightedCells } from "../check/cells";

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

/** The cell that begins at each part's index. Empty if the passages are not those cells, so that none is misnamed. */
export function cellsByPart(parts: TextPart[], cells: CitedCell[]): Map<number, CitedCell | undefined> {
  const highlighted = highlightedCells(cells);
  const passages = passagesOf(parts);
  if (passages.length !== highlighted.length) return new Map();
  return new Map(passages.map(({ part }, position) => [part, highlighted[position]]));
}
