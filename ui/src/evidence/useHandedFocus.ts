import { type RefObject, useLayoutEffect } from "react";

/** The pane has the focus while its text loads. Handing it on lets the arrow keys scroll. */
export function useHandedFocus(scroller: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const { activeElement, body } = document;
    // The body has it when a page that could not be drawn has just gone.
    if (activeElement === scroller.current?.parentElement || activeElement === body) {
      scroller.current?.focus({ preventScroll: true });
    }
  }, [scroller]);
}
