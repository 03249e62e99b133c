import type { ReactNode } from "react";

/** Text exactly as it is, which scrolls when it is long. */
export function Verbatim({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <div>
      <h3 className="eyebrow">{title}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <pre className="verbatim" tabIndex={0}>
        {text}
      </pre>
    </div>
  );
}
