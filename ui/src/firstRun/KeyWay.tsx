import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Preset } from "../bindings/Preset";
import type { SettingsView } from "../bindings/SettingsView";
import { Ability } from "../conversation/Ability";
import { ModelAccess } from "../settings/ModelAccess";
import { optionOf } from "../settings/ModelServer";
import { fieldsOfPreset } from "../settings/modelFields";
import { SelectField } from "../settings/SelectField";
import { ServiceForm } from "../settings/ServiceForm";
import { useModelEditor } from "../settings/useModelEditor";
import { useWords } from "../words/words";

export function KeyWay({ view }: { view: SettingsView }): ReactNode {
  const { t, locale } = useWords();
  const [isOpen, setOpen] = useState(false);
  const hosted = view.presets.filter(({ key_url }) => key_url !== null);
  const likeliest = hosted.find(({ is_chinese }) => is_chinese === locale.startsWith("zh")) ?? hosted[0];
  return (
    <Ability
      icon={KeyRound}
      title={t("first-key")}
      text={t("first-key-text")}
      more={isOpen && likeliest && <KeyForm view={view} presets={hosted} initial={likeliest} />}
    >
      <button
        type="button"
        className="button"
        aria-expanded={isOpen}
        data-testid="first-key-open"
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? t("cancel") : t("first-key-open")}
      </button>
    </Ability>
  );
}

function KeyForm({ view, presets, initial }: { view: SettingsView; presets: Preset[]; initial: Preset }): ReactNode {
  const { t } = useWords();
  const editor = useModelEditor(view.settings, fieldsOfPreset(initial));
  return (
    <ServiceForm
      name="first"
      outcome={editor.attempt.outcome}
      canTest={editor.isComplete}
      canSave={editor.isComplete}
      saveLabel={t("model-save")}
      onTest={editor.test}
      onSave={editor.save}
    >
      <SelectField
        label={t("model-provider")}
        options={presets.map(optionOf)}
        data-testid="first-provider"
        value={editor.fields.dialect ?? ""}
        onChange={(chosen) => editor.edit(fieldsOfPreset(presets.find(({ id }) => id === chosen) ?? initial))}
      />
      <ModelAccess view={view} editor={editor} name="first" />
    </ServiceForm>
  );
}
