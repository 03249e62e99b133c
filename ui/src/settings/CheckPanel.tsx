import "./form.css";
import type { ReactNode } from "react";
import type { CheckSettings } from "../bindings/CheckSettings";
import type { SettingsView } from "../bindings/SettingsView";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { DownloadedPart } from "./DownloadedPart";
import { progressOf, stateOf } from "./downloads";
import { modelName } from "./entries";
import { Intro } from "./Intro";
import { RemoveButton } from "./RemoveButton";
import { SelectField } from "./SelectField";
import { Switch } from "./Switch";
import { useAttempt } from "./useAttempt";
import { useSetup } from "./useSetup";

/** A switch is saved as it is flipped, and shows what is saved. */
export function CheckPanel({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings, removePart } = useActions();
  const isBusy = useSetup("checker").task !== null;
  const { outcome, run } = useAttempt();
  const { check, models } = view.settings;
  const checker = stateOf(progressOf(view, "checker"));
  // The saved entry is listed even if it is gone, so that the field shows what is saved.
  const entries = [...new Set([...Object.keys(models), ...(check.model ? [check.model] : [])])];

  function nameEntry(entry: string): [value: string, label: string] {
    const name = modelName(entry, models[entry]);
    return [entry, name === entry ? name : `${name} (${entry})`];
  }

  function save(changes: Partial<CheckSettings>): void {
    // A second change would be made on top of settings that are about to be replaced.
    if (outcome?.state === "busy") return;
    void run(t("saving"), async () => {
      adoptSettings(await host.saveCheck({ ...check, ...changes }));
      return t("saved");
    });
  }

  return (
    <div className="service-form">
      <div className="service-fields">
        <Intro title={t("settings-page", { page: "check" })}>{t("check-intro")}</Intro>
        <Switch
          label={t("check-judge")}
          help={t("check-judge-help")}
          on={check.judge}
          onChange={(judge) => save({ judge })}
        />
        <SelectField
          label={t("check-model")}
          help={t("check-model-help")}
          options={[["", t("check-model-writer")], ...entries.map(nameEntry)]}
          value={check.model ?? ""}
          disabled={!check.judge}
          data-testid="check-model"
          onChange={(entry) => save({ model: entry || null })}
        />
        <Switch
          label={t("check-repair")}
          help={t("check-repair-help")}
          on={check.repair}
          onChange={(repair) => save({ repair })}
        />
        {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
        <DownloadedPart part="checker">
          {view.has_old_checker && checker !== "installed" && (
            <div className="part-state" data-testid="old-checker">
              <p>{t("checker-old")}</p>
              {/* Removing takes both checkers, so a begun download's own button serves for both. */}
              {checker === "absent" && !isBusy && (
                <RemoveButton
                  question={t("checker-old-remove-title")}
                  warning={t("checker-old-remove-warning")}
                  data-testid="remove-old-checker"
                  onRemove={() => removePart("checker")}
                />
              )}
            </div>
          )}
        </DownloadedPart>
      </div>
    </div>
  );
}
