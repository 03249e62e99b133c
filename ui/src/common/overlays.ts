/** The open dialogs and menus. The keyboard is theirs until they close. */
export function countOverlays(): number {
  return document.querySelectorAll('[role="dialog"], [role="alertdialog"], [role="menu"]').length;
}
