const INPUT_METHOD_KEY_CODE = 229;

/** Whether a key belongs to an input method. WebKit ends the composition first, and tells only by the key code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE;
}
