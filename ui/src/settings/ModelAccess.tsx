import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { KeyField } from "./KeyField";
import { KeyPageLink } from "./KeyPageLink";
import { ModelNameField } from "./ModelNameField";
import { providerName } from "./providers";
import type { ModelEditor } from "./useModelEditor";

const CHINESE_SEARCH: string[] = ["metaso", "bocha"];

interface Props {
  view: SettingsView;
  editor: ModelEditor;
  /** Begins the test ids of the fields. */
  name: string;
}

/** What is left to fill in once the server is known: the key and the model's name. */
export function ModelAccess({ view, editor: { fields, form, attempt, edit }, name }: Props): ReactNode {
  const { t } = useWords();
  const preset = view.presets.find(({ id }) => id === fields.dialect);
  return (
    <>
      <KeyField
        name={form.entry}
        label={preset?.key_url ? t("model-key-required") : t("model-key")}
        testId={`${name}-key`}
        state={view.keys[form.entry]}
        link={preset?.key_url && <KeyPageLink url={preset.key_url} />}
        value={fields.key}
        attempt={attempt}
        onChange={(key) => edit({ key })}
      />
      <ModelNameField form={form} testId={`${name}-name`} value={fields.name} onChange={(name) => edit({ name })} />
      {preset?.is_chinese && <SearchSuggestion />}
    </>
  );
}

function SearchSuggestion(): ReactNode {
  const words = useWords();
  const { t } = words;
  const { showSettings } = useActions();
  return (
    <p className="suggestion" data-testid="search-suggestion">
      <span>{t("model-search-suggestion")}</span>
      {CHINESE_SEARCH.map((provider) => (
        <button key={provider} type="button" className="link" onClick={() => showSettings("search", provider)}>
          {t("model-search-set-up", { name: providerName(provider, words) })}
        </button>
      ))}
    </p>
  );
}
