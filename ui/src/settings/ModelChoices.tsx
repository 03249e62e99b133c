import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Settings } from "../bindings/Settings";
import { Confirm } from "../common/Confirm";
import { IconButton } from "../common/IconButton";
import { useWords } from "../words/words";
import { NO_MODEL } from "./entries";

interface Props {
  settings: Settings;
  onChoose(entry: string): void;
  onEdit(entry: string): void;
  onRemove(entry: string): void;
}

export function ModelChoices({ settings, onChoose, onEdit, onRemove }: Props): ReactNode {
  const { t } = useWords();
  const [removing, setRemoving] = useState<string | null>(null);

  const choice = (entry: string, name: string, detail?: string): ReactNode => (
    <label>
      <input type="radio" name="model" checked={settings.model === entry} onChange={() => onChoose(entry)} />
      <span className="truncate">{name}</span>
      {detail && <span className="model-choice-detail truncate">{detail}</span>}
    </label>
  );

  return (
    <fieldset className="model-choices" aria-label={t("model-choices")}>
      {Object.entries(settings.models).map(([entry, { name, url }]) => (
        <div className="model-choice" key={entry}>
          {choice(entry, name || entry, url)}
          <IconButton icon={Pencil} label={t("model-editing", { entry })} onClick={() => onEdit(entry)} />
          <IconButton icon={Trash2} label={t("model-remove", { entry })} onClick={() => setRemoving(entry)} />
        </div>
      ))}
      <div className="model-choice">{choice(NO_MODEL, t("no-model"))}</div>
      {removing !== null && (
        <Confirm
          title={t("model-remove-title")}
          description={t("model-remove-warning", { entry: removing })}
          action={t("remove")}
          onConfirm={() => onRemove(removing)}
          onClose={() => setRemoving(null)}
        />
      )}
    </fieldset>
  );
}
