/** A ref for what can vanish while it has the focus. The keyboard then goes on from there, not from the window's start. */
export function handFocusUp(element: HTMLElement | null): () => void {
  return () => {
    if (!element?.contains(document.activeElement)) return;
    element.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  };
}
