import { useState } from "react";
import type { PageImage } from "../bindings/PageImage";
import type { Span } from "../bindings/Span";
import type { TextOf } from "../bindings/TextOf";
import { useHost } from "../state/context";

/** Each can take megabytes. */
const KEPT_PAGES = 8;

export type DrawPage = (page: number) => Promise<PageImage>;

/** Draws the pages of the text that was first given, and keeps the last few. */
export function usePageDrawer(of: TextOf, highlights: Span[]): DrawPage {
  const host = useHost();
  const [draw] = useState((): DrawPage => {
    const kept = new Map<number, Promise<PageImage>>();
    return (page) => {
      const image = kept.get(page) ?? host.readPage(of, page, highlights);
      kept.set(page, image);
      image.catch(() => kept.delete(page));
      const [oldest] = kept.keys();
      if (oldest && kept.size > KEPT_PAGES) kept.delete(oldest);
      return image;
    };
  });
  return draw;
}
