import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { common, createLowlight } from "lowlight";
import type { ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";

/** A streaming block is highlighted anew each frame, so a very long one stays plain. */
const MAX_CHARACTERS = 20_000;
const lowlight = createLowlight(common);

export function highlight(language: string, text: string): ReactNode {
  if (text.length > MAX_CHARACTERS || !lowlight.registered(language)) return text;
  return toJsxRuntime(lowlight.highlight(language, text), { Fragment, jsx, jsxs });
}
