import "./form.css";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { useWords } from "../words/words";
import type { Outcome } from "./useAttempt";

interface Props {
  /** Begins the test ids of the buttons and the result. */
  name: string;
  outcome: Outcome | null;
  canTest: boolean;
  canSave: boolean;
  saveLabel: string;
  onTest(): void;
  onSave(): void;
  children: ReactNode;
}

/** Fields that scroll, above a result and buttons that stay put. */
export function ServiceForm({
  name,
  outcome,
  canTest,
  canSave,
  saveLabel,
  onTest,
  onSave,
  children,
}: Props): ReactNode {
  const { t } = useWords();
  return (
    <form
      className="service-form"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        onSave();
      }}
    >
      <div className="service-fields">{children}</div>
      <div className="service-footer">
        <div className="service-result" role="status" data-testid={`${name}-result`} data-state={outcome?.state}>
          {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
          {outcome && outcome.state !== "failed" && (
            <p className="service-message">
              {outcome.state === "busy" ? <Spinner /> : <CircleCheck />}
              {outcome.message}
            </p>
          )}
        </div>
        <div className="button-row">
          <button type="button" className="button" disabled={!canTest} data-testid={`${name}-test`} onClick={onTest}>
            {t("test")}
          </button>
          <button type="submit" className="button primary" disabled={!canSave} data-testid={`${name}-save`}>
            {saveLabel}
          </button>
        </div>
      </div>
    </form>
  );
}
