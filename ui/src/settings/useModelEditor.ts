import { useState } from "react";
import type { ModelForm } from "../bindings/ModelForm";
import type { Settings } from "../bindings/Settings";
import { fileName } from "../common/names";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { areNumbersValid, fieldsOfEntry, formOf, type ModelFields, NEW_MODEL } from "./modelFields";
import { isForOtherAddress } from "./serviceStates";
import { type Attempt, useAttempt } from "./useAttempt";

export interface ModelEditor {
  fields: ModelFields;
  form: ModelForm;
  isComplete: boolean;
  attempt: Attempt;
  edit(changes: Partial<ModelFields>): void;
  test(): Promise<void>;
  save(): Promise<void>;
}

/** One model entry that is being written, in the settings or on the first run. */
export function useModelEditor(settings: Settings, initial: ModelFields): ModelEditor {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [{ entry, edits }, setTyped] = useState(() => apartFromSaved(initial, settings));
  // Saving the fields of an entry that has been removed would bring it back.
  const fields = entry === null || entry in settings.models ? { ...savedFields(settings, entry), ...edits } : NEW_MODEL;
  const form = formOf(fields, settings);
  const isLocal = form.protocol === "local";
  const name = isLocal ? fileName(form.name) : form.name;

  return {
    fields,
    form,
    isComplete: (isLocal || form.url !== "") && form.name !== "" && areNumbersValid(fields),
    attempt,
    edit(changes) {
      attempt.clear();
      setTyped(apartFromSaved({ ...fields, ...changes }, settings));
    },
    test: () =>
      attempt.run(t("testing"), async () => {
        await host.testModel(form);
        return t("model-works", { name });
      }),
    save: () =>
      attempt.run(t("saving"), async () => {
        const saved = await host.saveModel(form);
        adoptSettings(saved);
        setTyped({ entry: form.entry, edits: {} });
        return isForOtherAddress(saved.keys[form.entry]) ? t("saved-needs-key") : t("model-saved", { name });
      }),
  };
}

function savedFields(settings: Settings, entry: string | null): ModelFields {
  return entry === null ? NEW_MODEL : fieldsOfEntry(settings, entry);
}

/** Only what differs is kept, so that the other fields follow changes to the settings file. */
function apartFromSaved(
  fields: ModelFields,
  settings: Settings,
): { entry: string | null; edits: Partial<ModelFields> } {
  const saved = savedFields(settings, fields.entry);
  const edits = Object.entries(fields).filter(([name, value]) => value !== saved[name as keyof ModelFields]);
  return { entry: fields.entry, edits: Object.fromEntries(edits) };
}
