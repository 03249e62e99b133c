import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Settings } from "../bindings/Settings";
import type { SettingsView } from "../bindings/SettingsView";
import { Confirm } from "../common/Confirm";
import { IconButton } from "../common/IconButton";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { modelName, NO_MODEL } from "./entries";
import { fieldsOfEntry } from "./modelFields";
import { useAttempt } from "./useAttempt";
import type { ModelEditor } from "./useModelEditor";

export function ModelChoices({ settings, editor }: { settings: Settings; editor: ModelEditor }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [removing, setRemoving] = useState<string | null>(null);

  /** With `editChosen`, the form then turns to the entry that answers. */
  const change = (work: Promise<SettingsView>, editChosen: boolean): Promise<void> =>
    attempt.run(t("saving"), async () => {
      const saved = await work;
      adoptSettings(saved);
      if (editChosen) editor.edit(fieldsOfEntry(saved.settings, saved.settings.model));
      return t("saved");
    });

  const choice = (entry: string, name: string, detail?: string): ReactNode => (
    <label>
      <input
        type="radio"
        name="model"
        checked={settings.model === entry}
        onChange={() => change(host.chooseModel(entry), true)}
      />
      <span className="truncate">{name}</span>
      {detail && <span className="model-choice-detail truncate">{detail}</span>}
    </label>
  );

  return (
    <fieldset className="boxed-list" aria-label={t("model-choices")}>
      {Object.entries(settings.models).map(([entry, model]) => (
        <div className="model-choice" key={entry}>
          {choice(entry, modelName(entry, model), model.protocol === "local" ? t("on-this-computer") : model.url)}
          <IconButton
            icon={Pencil}
            label={t("model-editing", { entry: modelName(entry, model) })}
            onClick={() => editor.edit(fieldsOfEntry(settings, entry))}
          />
          <IconButton
            icon={Trash2}
            label={t("model-remove", { entry: modelName(entry, model) })}
            onClick={() => setRemoving(entry)}
          />
        </div>
      ))}
      <div className="model-choice">{choice(NO_MODEL, t("no-model"))}</div>
      {attempt.outcome?.state === "failed" && <ProblemCard problem={attempt.outcome.problem} offerFix={false} />}
      {removing !== null && (
        <Confirm
          title={t("model-remove-title")}
          description={t("model-remove-warning", { entry: modelName(removing, settings.models[removing]) })}
          action={t("remove")}
          onConfirm={() => change(host.removeModel(removing), removing === editor.fields.entry)}
          onClose={() => setRemoving(null)}
        />
      )}
    </fieldset>
  );
}
