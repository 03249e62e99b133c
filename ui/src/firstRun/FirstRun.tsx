import "./FirstRun.css";
import { Network, Quote } from "lucide-react";
import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { Ability } from "../conversation/Ability";
import { NO_MODEL } from "../settings/entries";
import { useActions } from "../state/context";
import { useWords } from "../words/words";
import { DownloadWay } from "./DownloadWay";
import { KeyWay } from "./KeyWay";
import { ServerWays } from "./ServerWays";

/** The ways to a first model. Taking one, or asking a question, ends it. */
export function FirstRun({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const { chooseModel, showSettings } = useActions();
  return (
    <ul className="first-run" data-testid="first-run">
      <ServerWays settings={view.settings} />
      <DownloadWay />
      <KeyWay view={view} />
      <Ability icon={Network} title={t("first-own")} text={t("first-own-text")}>
        <button
          type="button"
          className="button"
          data-testid="first-own"
          onClick={() => showSettings("model", "new-model")}
        >
          {t("first-own-button")}
        </button>
      </Ability>
      <Ability icon={Quote} title={t("first-quotations")} text={t("first-quotations-text")}>
        <button type="button" className="button" data-testid="first-skip" onClick={() => chooseModel(NO_MODEL)}>
          {t("first-skip")}
        </button>
      </Ability>
    </ul>
  );
}
