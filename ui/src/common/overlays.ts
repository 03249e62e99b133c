/** The open dialogs and menus. Each holds the keyboard, and hides the rest of the window from a screen reader. */
export function countOverlays(): number {
  return document.querySelectorAll('[role="dialog"], [role="alertdialog"], [role="menu"]').length;
}
