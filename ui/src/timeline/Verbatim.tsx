import type { ReactNode } from "react";

interface Props {
  title: string;
  text: string;
  /** False where wrapping would break up columns. */
  wraps?: boolean;
  testId?: string;
}

/** Text exactly as it is, which scrolls when it is long. */
export function Verbatim({ title, text, wraps = true, testId }: Props): ReactNode {
  return (
    <div>
      <h3 className="eyebrow">{title}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
      <pre className="verbatim" tabIndex={0} data-wraps={wraps} data-testid={testId}>
        {text}
      </pre>
    </div>
  );
}
