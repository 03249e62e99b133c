import "./form.css";
import type { ReactNode } from "react";
import type { CheckSettings } from "../bindings/CheckSettings";
import type { SettingsView } from "../bindings/SettingsView";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { DownloadedPart } from "./DownloadedPart";
import { Intro } from "./Intro";
import { Switch } from "./Switch";
import { useAttempt } from "./useAttempt";

/** A switch is saved as it is flipped, and shows what is saved. */
export function CheckPanel({ view }: { view: SettingsView }): ReactNode {
  const { t, size } = useWords();
  const host = useHost();
  const { adoptSettings, setUpChecker, removeChecker } = useActions();
  const { outcome, run } = useAttempt();
  const { check } = view.settings;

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
        <Switch
          label={t("check-repair")}
          help={t("check-repair-help")}
          on={check.repair}
          onChange={(repair) => save({ repair })}
        />
        {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
        <DownloadedPart
          part="checker"
          title={t("checker")}
          help={t("checker-help")}
          onDisk={view.checker}
          removeQuestion={t("checker-remove-title")}
          removeWarning={t("checker-remove-warning", { done: size(view.checker.done) })}
          onSetUp={setUpChecker}
          onRemove={removeChecker}
        />
      </div>
    </div>
  );
}
