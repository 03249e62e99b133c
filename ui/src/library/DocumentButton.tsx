import { type ReactNode, useRef } from "react";
import type { Span } from "../bindings/Span";
import { useActions, useAppState } from "../state/context";

interface Props {
  document: number;
  highlights: Span[];
  testId: string;
  children: ReactNode;
}

/** A row that opens its document in the right-hand pane. */
export function DocumentButton({ document, highlights, testId, children }: Props): ReactNode {
  const { openDocument } = useActions();
  const button = useRef<HTMLButtonElement>(null);
  const isShowing = useAppState(({ reading }) => reading !== null && reading.opener === button.current);
  return (
    <button
      type="button"
      ref={button}
      className="library-row"
      aria-expanded={isShowing}
      data-testid={testId}
      onClick={(event) => openDocument({ document, highlights, opener: event.currentTarget })}
    >
      {children}
    </button>
  );
}
