import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { PageImage } from "../bindings/PageImage";
import type { Problem } from "../bindings/Problem";
import { IconButton } from "../common/IconButton";
import { Spinner } from "../common/Spinner";
import { useReply } from "../common/useReply";
import { useSettled } from "../common/useSettled";
import { useWords } from "../words/words";
import { useHandedFocus } from "./useHandedFocus";
import type { DrawPage } from "./usePageDrawer";

/** In widths of the pane. */
const ZOOM = { least: 1, most: 3, step: 0.5 };
/** Pages that are only passed through are not drawn. */
const TURN_MS = 150;
const MARGIN_PX = 16;

interface Props {
  page: number;
  pages: number;
  /** A highlighted passage begins on this page. */
  hasPassage: boolean;
  draw: DrawPage;
  onTurn(page: number): void;
  onFail(problem: Problem): void;
}

export function PageView({ page, pages, hasPassage, draw, onTurn, onFail }: Props): ReactNode {
  const { t } = useWords();
  const [zoom, setZoom] = useState(ZOOM.least);
  const settled = useSettled(page, TURN_MS);
  const { value, problem, isCurrent } = useReply(useCallback(() => draw(settled), [draw, settled]));
  // One page is never shown under another's number.
  const drawn = isCurrent && settled === page ? value : null;
  const scroller = useRef<HTMLElement>(null);
  useHandedFocus(scroller);

  useEffect(() => {
    if (problem) onFail(problem);
  }, [problem, onFail]);

  useLayoutEffect(() => {
    const pane = scroller.current;
    const sheet = pane?.querySelector<HTMLElement>(".page-sheet");
    const mark = drawn?.marks[0];
    if (!pane || !sheet || !mark) return;
    pane.scrollTop = mark.y * sheet.offsetHeight - pane.clientHeight / 4;
    // From the left of all the lines, since the first can begin in the middle of one.
    const left = Math.min(...drawn.marks.map(({ x }) => x));
    const right = mark.x + mark.width;
    const fits = (right - left) * zoom <= 1;
    pane.scrollLeft = (fits ? left : mark.x) * sheet.offsetWidth - MARGIN_PX;
  }, [drawn, zoom]);

  return (
    <>
      {drawn?.marks.length === 0 && hasPassage && <p className="reader-note">{t("page-unmarked")}</p>}
      <section
        className="page-scroller"
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus.
        tabIndex={0}
        aria-label={t("reader-page")}
      >
        {drawn ? <Sheet drawn={drawn} page={page} zoom={zoom} /> : <Spinner label={t("loading")} />}
      </section>
      <div className="page-bar">
        <IconButton
          icon={ChevronLeft}
          label={t("previous-page")}
          aria-disabled={page <= 1}
          data-testid="previous-page"
          onClick={() => onTurn(Math.max(page - 1, 1))}
        />
        <span role="status" data-testid="page-number" data-page={page}>
          {t("page-position", { page, pages })}
        </span>
        <IconButton
          icon={ChevronRight}
          label={t("next-page")}
          aria-disabled={page >= pages}
          data-testid="next-page"
          onClick={() => onTurn(Math.min(page + 1, pages))}
        />
        <IconButton
          icon={ZoomOut}
          className="page-zoom"
          label={t("zoom-out")}
          aria-disabled={zoom === ZOOM.least}
          data-testid="zoom-out"
          onClick={() => setZoom(Math.max(zoom - ZOOM.step, ZOOM.least))}
        />
        <span>{zoom * 100}%</span>
        <IconButton
          icon={ZoomIn}
          label={t("zoom-in")}
          aria-disabled={zoom === ZOOM.most}
          data-testid="zoom-in"
          onClick={() => setZoom(Math.min(zoom + ZOOM.step, ZOOM.most))}
        />
      </div>
    </>
  );
}

function Sheet({ drawn, page, zoom }: { drawn: PageImage; page: number; zoom: number }): ReactNode {
  const { t } = useWords();
  const percent = (fraction: number): string => `${fraction * 100}%`;
  return (
    <div className="page-sheet" style={{ width: percent(zoom), aspectRatio: `${drawn.width} / ${drawn.height}` }}>
      <img src={drawn.image} alt={t("page-image", { page })} draggable={false} data-testid="page-image" />
      {drawn.marks.map(({ x, y, width, height }, index) => (
        <span
          key={index}
          className="page-mark"
          style={{ left: percent(x), top: percent(y), width: percent(width), height: percent(height) }}
          data-testid="page-mark"
        />
      ))}
    </div>
  );
}
