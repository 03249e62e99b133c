import "./GeneralPanel.css";
import { type ReactNode, useState } from "react";
import type { InterfaceSettings } from "../bindings/InterfaceSettings";
import type { SettingsView } from "../bindings/SettingsView";
import { ProblemCard } from "../common/ProblemCard";
import { Segments } from "../common/Segments";
import { useActions, useHost } from "../state/context";
import { ZOOM_STEPS } from "../state/viewActions";
import { useWords } from "../words/words";
import { Intro } from "./Intro";
import { Option } from "./Option";
import { Select } from "./SelectField";
import { useAttempt } from "./useAttempt";

const THEMES = ["system", "light", "dark"] as const;

/** Each choice is saved as it is made. */
export function GeneralPanel({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const { outcome, run } = useAttempt();
  // A second choice builds on the first, even while that is being saved.
  const [saving, setSaving] = useState<InterfaceSettings | null>(null);
  const shown = saving ?? view.settings.interface;
  // settings.toml may name a zoom between the steps.
  const zooms = [...new Set([...ZOOM_STEPS, shown.zoom])].sort((a, b) => a - b);

  async function save(changes: Partial<InterfaceSettings>): Promise<void> {
    const form = { ...shown, ...changes };
    setSaving(form);
    await run(t("saving"), async () => {
      adoptSettings(await host.saveInterface(form));
      return t("saved");
    });
    setSaving((now) => (now === form ? null : now));
  }

  return (
    <div className="service-form">
      <div className="service-fields appearance">
        <Intro title={t("settings-page", { page: "general" })}>{t("general-intro")}</Intro>
        <Option title={t("general-language")} help={t("general-language-help")}>
          <Segments
            label={t("general-language")}
            // Each is named in its own language, for someone who cannot read the one on screen.
            options={[
              { value: "system", label: t("general-language-system") },
              { value: "en", label: "English", lang: "en" },
              { value: "zh", label: "简体中文", lang: "zh-CN" },
            ]}
            value={shown.language}
            testId="interface-language"
            onChange={(language) => save({ language })}
          />
        </Option>
        <Option title={t("general-theme")} help={t("general-theme-help")}>
          <Segments
            label={t("general-theme")}
            options={THEMES.map((theme) => ({ value: theme, label: t("general-theme-option", { theme }) }))}
            value={shown.theme}
            testId="interface-theme"
            onChange={(theme) => save({ theme })}
          />
        </Option>
        <Option title={t("general-zoom")} help={t("general-zoom-help")}>
          <Select
            aria-label={t("general-zoom")}
            options={zooms.map((zoom) => [String(zoom), `${zoom}%`])}
            value={shown.zoom}
            data-testid="interface-zoom"
            onChange={(zoom) => save({ zoom: Number(zoom) })}
          />
        </Option>
        {outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
      </div>
    </div>
  );
}
