import type { ReactNode } from "react";
import type { ToolMode } from "../bindings/ToolMode";
import { useWords } from "../words/words";
import { Advanced } from "./Advanced";
import { Field } from "./Field";
import { isContextValid, isTimeoutValid, TIMEOUT_SECONDS, USUAL_TIMEOUT } from "./modelFields";
import { RadioRow } from "./RadioRow";
import { amountOf } from "./ranges";
import type { ModelEditor } from "./useModelEditor";

const MODES: ToolMode[] = ["auto", "native", "schema", "pipeline"];

export function ModelAdvanced({ editor: { fields, edit } }: { editor: ModelEditor }): ReactNode {
  const { t } = useWords();
  const isValid = isContextValid(fields);
  return (
    <Advanced testId="model-advanced">
      <RadioRow
        legend={t("model-tools")}
        options={MODES}
        value={fields.tools}
        testId="model-tools"
        labelOf={(mode) => (
          <span>
            {t("mode-name", { mode })} <small className="field-help">{t("mode-help", { mode })}</small>
          </span>
        )}
        onChange={(tools) => edit({ tools })}
      />
      <Field
        inputMode="numeric"
        label={t("model-context")}
        help={isValid ? t("model-context-help") : t("model-context-invalid")}
        aria-invalid={!isValid}
        data-testid="model-context"
        value={fields.context}
        onChange={(context) => edit({ context })}
      />
      <Field
        inputMode="numeric"
        label={t("model-timeout")}
        help={
          isTimeoutValid(fields)
            ? t("model-timeout-help", { seconds: USUAL_TIMEOUT })
            : t("number-invalid", TIMEOUT_SECONDS)
        }
        aria-invalid={!isTimeoutValid(fields)}
        data-testid="model-timeout"
        value={fields.timeout}
        onChange={(timeout) => edit({ timeout })}
      />
      {fields.protocol !== "local" && (
        <div className="field-pair">
          {(["inputPrice", "outputPrice"] as const).map((side) => (
            <Field
              key={side}
              inputMode="decimal"
              label={t("model-price", { side })}
              help={amountOf(fields[side]) >= 0 ? t("model-price-help") : t("amount-invalid")}
              aria-invalid={Number.isNaN(amountOf(fields[side]))}
              data-testid={`model-${side}`}
              value={fields[side]}
              onChange={(text) => edit({ [side]: text })}
            />
          ))}
        </div>
      )}
    </Advanced>
  );
}
