import { Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../words/words";

interface Props {
  url: string;
  /** A link with mixed styles comes in several runs, and has one sign. */
  lastRun: boolean;
  children: ReactNode;
}

/** An address that the model wrote and nothing ever opened. It may be made up, so it leads nowhere. */
export function UnopenedLink({ url, lastRun, children }: Props): ReactNode {
  const label = useWords().t("flag-unopened_link", { claim: url });
  return (
    <span className="unopened-link" title={label} data-testid="unopened-link">
      {children}
      {lastRun && <Unlink role="img" aria-label={label} />}
    </span>
  );
}
