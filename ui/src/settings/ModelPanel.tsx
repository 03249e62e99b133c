import { type ReactNode, useState } from "react";
import type { ModelForm } from "../bindings/ModelForm";
import type { SettingsView } from "../bindings/SettingsView";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { deriveEntry } from "./entries";
import { Field } from "./Field";
import { KeyField } from "./KeyField";
import { ModelChoices } from "./ModelChoices";
import { ModelNameField } from "./ModelNameField";
import { ServiceForm } from "./ServiceForm";
import { useAttempt } from "./useAttempt";

interface Fields {
  /** Null for a model that is not saved yet. */
  entry: string | null;
  url: string;
  name: string;
  key: string;
}

export function ModelPanel({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [fields, setFields] = useState(() => fieldsOf(view, view.settings.model));

  const saved = view.settings.models[fields.entry ?? ""];
  const form: ModelForm = {
    protocol: saved?.protocol ?? "chat",
    dialect: saved?.dialect ?? null,
    tools: saved?.tools ?? "auto",
    context_tokens: saved?.context_tokens ?? null,
    entry: fields.entry ?? deriveEntry(fields.url.trim(), view.settings),
    url: fields.url.trim(),
    name: fields.name.trim(),
    key: fields.key.trim() || null,
  };
  const filled = form.url !== "" && form.name !== "";

  function edit(changes: Partial<Fields>): void {
    attempt.clear();
    setFields({ ...fields, ...changes });
  }

  const test = (): Promise<void> =>
    attempt.run(t("testing"), async () => {
      await host.testModel(form);
      return t("model-works", { name: form.name });
    });

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      const saved = await host.saveModel(form);
      adoptSettings(saved);
      setFields(fieldsOf(saved, form.entry));
      return t("model-saved", { name: form.name });
    });

  const choose = (entry: string): Promise<void> =>
    attempt.run(t("saving"), async () => {
      const saved = await host.chooseModel(entry);
      adoptSettings(saved);
      setFields(fieldsOf(saved, entry));
      return t("saved");
    });

  const remove = (entry: string): Promise<void> =>
    attempt.run(t("saving"), async () => {
      const saved = await host.removeModel(entry);
      adoptSettings(saved);
      if (entry === fields.entry) setFields(fieldsOf(saved, saved.settings.model));
      return t("model-removed");
    });

  return (
    <ServiceForm
      name="model"
      outcome={attempt.outcome}
      canTest={filled}
      canSave={filled}
      saveLabel={t("model-save")}
      onTest={test}
      onSave={save}
    >
      <div className="service-intro">
        <h3>{t("tab-model")}</h3>
        <p className="muted">{t("model-intro")}</p>
      </div>
      {Object.keys(view.settings.models).length > 0 && (
        <>
          <ModelChoices
            settings={view.settings}
            onChoose={choose}
            onEdit={(entry) => edit(fieldsOf(view, entry))}
            onRemove={remove}
          />
          <div className="service-subhead">
            <h4 className="truncate">{fields.entry ? t("model-editing", { entry: fields.entry }) : t("model-new")}</h4>
            {fields.entry && (
              <button type="button" className="button" onClick={() => edit(fieldsOf(view, null))}>
                {t("model-add")}
              </button>
            )}
          </div>
        </>
      )}
      <Field
        type="url"
        label={t("address")}
        help={t("model-address-help")}
        data-testid="model-url"
        value={fields.url}
        onChange={(url) => edit({ url })}
      />
      <KeyField
        name={form.entry}
        label={t("model-key")}
        testId="model-key"
        state={view.keys[form.entry]}
        value={fields.key}
        attempt={attempt}
        onChange={(key) => edit({ key })}
      />
      <ModelNameField form={form} value={fields.name} onChange={(name) => edit({ name })} />
    </ServiceForm>
  );
}

function fieldsOf({ settings }: SettingsView, entry: string | null): Fields {
  const model = entry === null ? undefined : settings.models[entry];
  return model ? { entry, url: model.url, name: model.name, key: "" } : { entry: null, url: "", name: "", key: "" };
}
