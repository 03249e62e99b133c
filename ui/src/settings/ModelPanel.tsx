import "./ModelPanel.css";
import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { useAppState } from "../state/context";
import { useWords } from "../words/words";
import { modelName } from "./entries";
import { Intro } from "./Intro";
import { LocalModelList, LocalModelsLink } from "./LocalModelList";
import { ModelAccess } from "./ModelAccess";
import { ModelAdvanced } from "./ModelAdvanced";
import { ModelChoices } from "./ModelChoices";
import { ModelServer } from "./ModelServer";
import { fieldsOfEntry, isUnsaved, NEW_MODEL } from "./modelFields";
import { ServiceForm } from "./ServiceForm";
import { StateLine } from "./StateLine";
import { modelState } from "./serviceStates";
import { useModelEditor } from "./useModelEditor";

export function ModelPanel({ view }: { view: SettingsView }): ReactNode {
  const words = useWords();
  const { t } = words;
  const { settings } = view;
  const isAdding = useAppState((state) => state.settingsTarget?.spot === "new-model");
  const editor = useModelEditor(settings, isAdding ? NEW_MODEL : fieldsOfEntry(settings, settings.model));
  const { fields, isComplete, edit } = editor;

  return (
    <div className="stacked-panel model-panel">
      <ServiceForm
        name="model"
        outcome={editor.attempt.outcome}
        isUnsaved={isUnsaved(fields, settings)}
        canTest={isComplete}
        canSave={isComplete}
        saveLabel={t("model-save")}
        onTest={editor.test}
        onSave={editor.save}
      >
        <Intro title={t("settings-page", { page: "model" })}>
          {t("model-intro")} <LocalModelsLink>{t("model-to-local")}</LocalModelsLink>
        </Intro>
        <StateLine state={modelState(view, words)} />
        {Object.keys(settings.models).length > 0 && (
          <>
            <ModelChoices settings={settings} editor={editor} />
            <div className="service-subhead">
              <h4 className="truncate">
                {fields.entry
                  ? t("model-editing", { entry: modelName(fields.entry, settings.models[fields.entry]) })
                  : t("model-new")}
              </h4>
              {fields.entry && (
                <button type="button" className="button" data-testid="model-add" onClick={() => edit(NEW_MODEL)}>
                  {t("model-add")}
                </button>
              )}
            </div>
          </>
        )}
        {fields.protocol === "local" ? (
          <p className="field-help">{t("model-is-local", { name: fields.name })}</p>
        ) : (
          <>
            <ModelServer presets={view.presets} editor={editor} />
            <ModelAccess view={view} editor={editor} name="model" />
          </>
        )}
        <ModelAdvanced editor={editor} />
      </ServiceForm>
      <LocalModelList settings={settings} />
    </div>
  );
}
