import "./Advanced.css";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../words/words";

/** Folds away the fields that few people need. */
export function Advanced({ testId, children }: { testId: string; children: ReactNode }): ReactNode {
  const { t } = useWords();
  return (
    <details className="advanced">
      <summary data-testid={testId}>
        <ChevronRight className="chevron" />
        {t("advanced")}
      </summary>
      {children}
    </details>
  );
}
