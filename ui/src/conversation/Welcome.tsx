import "./Welcome.css";
import { Calculator, Check, FileSearch, FileText, Globe, PenLine, Telescope } from "lucide-react";
import type { ReactNode } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { useDeferred } from "../deferred/useDeferred";
import { chosenModel } from "../settings/entries";
import { readyProviders } from "../settings/providers";
import { useActions, useAppState } from "../state/context";
import { showsFirstRun } from "../state/selectors";
import { useWords } from "../words/words";
import { Ability } from "./Ability";
import { SearchNotice } from "./SearchNotice";

export function Welcome(): ReactNode {
  const { t } = useWords();
  const deferred = useDeferred();
  // The settings wait for the first run's code, so that this screen changes once and not twice.
  const view = useAppState((state) => deferred && state.settings);
  const firstRun = useAppState(showsFirstRun) ? view : null;
  return (
    <>
      <div className="scroller welcome">
        <div className="column">
          <h1>{t("welcome-title")}</h1>
          <p className="welcome-lead">{firstRun ? t("first-lead") : t("welcome-lead")}</p>
          {deferred && firstRun ? <deferred.FirstRun view={firstRun} /> : <Abilities view={view} />}
        </div>
      </div>
      {/* Outside what scrolls, so that an open form cannot push it out of sight. */}
      {firstRun && (
        <p className="column welcome-notice">
          <SearchNotice providers={readyProviders(firstRun)} />
        </p>
      )}
    </>
  );
}

/** Says what Footnote can do as it is set up now, and what each further step would add. */
function Abilities({ view }: { view: SettingsView | null }): ReactNode {
  const { t } = useWords();
  const { suggest, chooseJob, pickFiles, showSettings } = useActions();
  const model = view && chosenModel(view.settings);
  const providers = view && readyProviders(view);

  const button = (label: string, onClick: () => void): ReactNode => (
    <button type="button" className="button" onClick={onClick}>
      {label}
    </button>
  );
  const ready = (
    <span className="ability-ready">
      <Check />
      {t("welcome-ready")}
    </span>
  );

  return (
    <ul className="abilities">
      <Ability icon={Calculator} title={t("welcome-calculate")} text={t("welcome-calculate-text")}>
        {button(t("welcome-try", { example: t("welcome-example") }), () => suggest(t("welcome-example")))}
      </Ability>
      <Ability icon={FileText} title={t("welcome-files")} text={t("welcome-files-text")}>
        {button(t("attach"), pickFiles)}
      </Ability>
      <Ability icon={Globe} title={t("welcome-search")} text={providers && <SearchNotice providers={providers} />}>
        {providers?.length ? ready : button(t("welcome-set-up-search"), () => showSettings("search"))}
      </Ability>
      <Ability
        icon={PenLine}
        title={t("welcome-model")}
        text={model ? t("welcome-model-on", { model }) : t("welcome-model-off")}
      >
        {model ? ready : button(t("welcome-set-up-model"), () => showSettings("model"))}
      </Ability>
      <Ability icon={Telescope} title={t("research")} text={t("welcome-research-text")} testId="welcome-research">
        {button(t("welcome-research"), () => chooseJob("research"))}
      </Ability>
      <Ability icon={FileSearch} title={t("draft-switch")} text={t("welcome-draft-text")} testId="welcome-draft">
        {button(t("welcome-draft"), () => chooseJob("check_draft"))}
      </Ability>
    </ul>
  );
}
