import { type ReactNode, useState } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { useCosts } from "../common/useCosts";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Field } from "./Field";
import { Intro } from "./Intro";
import { amountOf } from "./ranges";
import { ServiceForm } from "./ServiceForm";
import { useAttempt } from "./useAttempt";

export function SpendingForm({ view: { settings, spent_millionths } }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const { money } = useCosts();
  const attempt = useAttempt();
  const [edits, setEdits] = useState<{ cap?: string; currency?: string }>({});
  const { cap, currency } = {
    cap: String(settings.spending.monthly_cap ?? ""),
    currency: settings.spending.currency,
    ...edits,
  };
  const isValid = amountOf(cap) >= 0;
  const isChanged = Object.keys(edits).length > 0;

  function edit(changes: typeof edits): void {
    attempt.clear();
    setEdits({ ...edits, ...changes });
  }

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveSpending({ currency, monthly_cap: cap.trim() ? amountOf(cap) : null }));
      setEdits((now) => (now === edits ? {} : now));
      return t("saved");
    });

  return (
    <ServiceForm
      name="spending"
      outcome={attempt.outcome}
      isUnsaved={isChanged}
      canSave={isChanged && isValid}
      saveLabel={t("save")}
      onSave={save}
    >
      <Intro title={t("spending")}>{t("spending-intro", { spent: money(spent_millionths) })}</Intro>
      <div className="field-pair">
        <Field
          inputMode="decimal"
          label={t("spending-cap")}
          help={isValid ? t("spending-cap-help") : t("amount-invalid")}
          aria-invalid={!isValid}
          data-testid="spending-cap"
          value={cap}
          onChange={(cap) => edit({ cap })}
        />
        <Field label={t("spending-currency")} value={currency} onChange={(currency) => edit({ currency })} />
      </div>
    </ServiceForm>
  );
}
