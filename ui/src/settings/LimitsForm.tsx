import { type ReactNode, useState } from "react";
import type { Limits } from "../bindings/Limits";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Field } from "./Field";
import { Intro } from "./Intro";
import { isWithin, type Range, wholeNumber } from "./ranges";
import { ServiceForm } from "./ServiceForm";
import { useAttempt } from "./useAttempt";

type Limit = keyof Limits;

const RANGES: Record<Limit, Range> = { steps: { least: 1, most: 100 }, searches: { least: 0, most: 100 } };

export function LimitsForm({ saved }: { saved: Limits }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [edits, setEdits] = useState<Partial<Record<Limit, string>>>({});
  const fields = { steps: String(saved.steps), searches: String(saved.searches), ...edits };
  const form = { steps: wholeNumber(fields.steps), searches: wholeNumber(fields.searches) };
  const isChanged = form.steps !== saved.steps || form.searches !== saved.searches;
  const isValid = (limit: Limit): boolean => isWithin(fields[limit], RANGES[limit]);

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveLimits(form));
      setEdits((now) => (now === edits ? {} : now));
      return t("answers-saved");
    });

  const field = (limit: Limit, label: string, help: string): ReactNode => (
    <Field
      inputMode="numeric"
      label={label}
      help={isValid(limit) ? help : t("number-invalid", RANGES[limit])}
      aria-invalid={!isValid(limit)}
      data-testid={`limit-${limit}`}
      value={fields[limit]}
      onChange={(value) => {
        attempt.clear();
        setEdits({ ...edits, [limit]: value });
      }}
    />
  );

  return (
    <ServiceForm
      name="limits"
      saveTestId="save-limits"
      outcome={attempt.outcome}
      isUnsaved={isChanged}
      canSave={isChanged && isValid("steps") && isValid("searches")}
      saveLabel={t("save")}
      onSave={save}
    >
      <Intro title={t("answers-limits")}>{t("answers-limits-intro")}</Intro>
      <div className="field-pair">
        {field("steps", t("answers-steps"), t("answers-steps-help"))}
        {field("searches", t("answers-searches"), t("answers-searches-help"))}
      </div>
    </ServiceForm>
  );
}
