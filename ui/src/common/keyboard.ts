const INPUT_METHOD_KEY_CODE = 229;

/** Whether a key belongs to an input method. WebKit ends the composition first, and tells only by the key code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE;
}

/** Enter sends, and Shift+Enter starts a new line. */
export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event);
}

export function isField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

/** A key with Ctrl, or with Cmd on macOS. */
export interface Chord {
  key: string;
  shift?: boolean;
  /** Without Ctrl or Cmd. */
  isBare?: boolean;
}

export function isChord(event: KeyboardEvent, { key, shift = false, isBare = false }: Chord): boolean {
  const [modifier, other] = isMac() ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  if (modifier === isBare || other || event.altKey) return false;
  // Signs and digits need Shift on some layouts.
  if (/^[a-z]/i.test(key) && event.shiftKey !== shift) return false;
  // A layout with no Latin letters has its shortcuts where the Latin keys would be.
  const pressed = /^(?![a-z])\p{L}$/iu.test(event.key) ? event.code.replace("Key", "") : event.key;
  return pressed.toLowerCase() === key.toLowerCase();
}

/** As the system writes it: "Ctrl+Shift+G", or "⇧⌘G". */
export function describeChord({ key, shift, isBare }: Chord): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  if (isMac()) return `${shift ? "⇧" : ""}${isBare ? "" : "⌘"}${name}`;
  return `${isBare ? "" : "Ctrl+"}${shift ? "Shift+" : ""}${name}`;
}

function isMac(): boolean {
  return navigator.platform.startsWith("Mac");
}
