import { isField } from "./keyboard";

/** Makes the web view behave as a desktop app does, where it would act as a browser. Gives a function that ends it. */
export function adoptDesktopHabits(): () => void {
  const listening = new AbortController();
  window.addEventListener("contextmenu", hideBrowserMenu, { signal: listening.signal });
  window.addEventListener("keydown", undoOrRedo, { signal: listening.signal });
  return () => listening.abort();
}

/** Away from text, the menu offers only Back and Reload, and Reload would throw away what is being typed. */
function hideBrowserMenu(event: MouseEvent): void {
  if (!isField(event.target) && getSelection()?.isCollapsed !== false) event.preventDefault();
}

/** WebKitGTK keeps the history of a field but binds no keys to it. */
function undoOrRedo(event: KeyboardEvent): void {
  if (!event.ctrlKey || event.altKey || event.key.toLowerCase() !== "z" || !isField(event.target)) return;
  event.preventDefault();
  document.execCommand(event.shiftKey ? "redo" : "undo");
}
