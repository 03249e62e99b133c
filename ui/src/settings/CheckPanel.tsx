import "./form.css";
import { type ReactNode, useId } from "react";
import type { CheckSettings } from "../bindings/CheckSettings";
import type { SettingsView } from "../bindings/SettingsView";
import { ProblemCard } from "../common/ProblemCard";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { LocalChecker } from "./LocalChecker";
import { useAttempt } from "./useAttempt";

/** A switch is saved as it is flipped, and shows what is saved. */
export function CheckPanel({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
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
        <div className="service-intro">
          <h3>{t("tab-check")}</h3>
          <p className="muted">{t("check-intro")}</p>
        </div>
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
        <LocalChecker onDisk={view.checker} />
      </div>
    </div>
  );
}

interface SwitchProps {
  label: string;
  help: string;
  on: boolean;
  onChange(on: boolean): void;
}

function Switch({ label, help, on, onChange }: SwitchProps): ReactNode {
  const id = useId();
  return (
    <div className="option">
      <div>
        <label htmlFor={id}>{label}</label>
        <p className="field-help" id={`${id}-help`}>
          {help}
        </p>
      </div>
      <button
        type="button"
        id={id}
        className="switch"
        role="switch"
        aria-checked={on}
        aria-describedby={`${id}-help`}
        onClick={() => onChange(!on)}
      />
    </div>
  );
}
