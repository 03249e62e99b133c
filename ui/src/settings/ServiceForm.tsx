import "./form.css";
import type { ReactNode } from "react";
import { useWords } from "../words/words";
import { OutcomeView } from "./OutcomeView";
import type { Outcome } from "./useAttempt";

interface Props {
  /** Begins the test ids of the buttons and the result. */
  name: string;
  saveTestId?: string;
  outcome: Outcome | null;
  /** The settings then ask before they close. */
  isUnsaved?: boolean;
  canTest?: boolean;
  canSave: boolean;
  saveLabel: string;
  /** Left out where there is nothing to test. */
  onTest?(): void;
  onSave(): void;
  /** A button that mends the failure which is shown. */
  remedy?: ReactNode;
  children: ReactNode;
}

/** Fields, above a result and the buttons that test and save them. */
export function ServiceForm({
  name,
  saveTestId = `${name}-save`,
  outcome,
  isUnsaved,
  canTest,
  canSave,
  saveLabel,
  onTest,
  onSave,
  remedy,
  children,
}: Props): ReactNode {
  const { t } = useWords();
  return (
    <form
      className="service-form"
      noValidate
      data-unsaved={isUnsaved}
      onSubmit={(event) => {
        event.preventDefault();
        onSave();
      }}
    >
      <div className="service-fields">{children}</div>
      <div className="service-footer">
        <OutcomeView outcome={outcome} testId={`${name}-result`} />
        <div className="button-row">
          {remedy}
          {onTest && (
            <button type="button" className="button" disabled={!canTest} data-testid={`${name}-test`} onClick={onTest}>
              {t("test")}
            </button>
          )}
          <button type="submit" className="button primary" disabled={!canSave} data-testid={saveTestId}>
            {saveLabel}
          </button>
        </div>
      </div>
    </form>
  );
}
