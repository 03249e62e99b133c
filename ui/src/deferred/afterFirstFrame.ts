/** Resolves once what has just been drawn is on the screen. A frame's callbacks come before its paint. */
export function afterFirstFrame(): Promise<void> {
  return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}
