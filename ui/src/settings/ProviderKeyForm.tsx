import type { FormEvent, ReactNode } from "react";
import type { KeyState } from "../bindings/KeyState";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { KeyField } from "./KeyField";
import { KeyPageLink } from "./KeyPageLink";
import { providerName } from "./providers";
import type { Attempt } from "./useAttempt";

interface Props {
  provider: string;
  /** The page where the user can get a key. */
  page: string | null;
  state: KeyState | undefined;
  value: string;
  attempt: Attempt;
  onChange(value: string): void;
}

export function ProviderKeyForm({ provider, page, state, value, attempt, onChange }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const host = useHost();
  const { adoptSettings } = useActions();
  const name = providerName(provider, words);
  const key = value.trim();

  function save(event: FormEvent): void {
    event.preventDefault();
    void attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveKey(provider, key));
      onChange("");
      return t("saved");
    });
  }

  return (
    <form className="provider-key" data-unsaved={key !== ""} onSubmit={save}>
      <KeyField
        name={provider}
        label={t("service-key", { name })}
        testId="provider-key"
        state={state}
        value={value}
        attempt={attempt}
        onChange={(typed) => {
          attempt.clear();
          onChange(typed);
        }}
      />
      <div className="service-subhead">
        {page && <KeyPageLink url={page} />}
        <button type="submit" className="button primary" disabled={key === ""}>
          {t("save")}
        </button>
      </div>
    </form>
  );
}
