import "./Advanced.css";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../words/words";

interface Props {
  label?: string;
  testId: string;
  children: ReactNode;
}

/** Folds away what few people need. */
export function Advanced({ label, testId, children }: Props): ReactNode {
  const { t } = useWords();
  return (
    <details className="advanced">
      <summary data-testid={testId}>
        <ChevronRight className="chevron" />
        {label ?? t("advanced")}
      </summary>
      {children}
    </details>
  );
}
