import "./Welcome.css";
import { Calculator, Check, FileText, Globe, type LucideIcon, PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { chosenModel } from "../settings/entries";
import { useActions, useAppState } from "../state/context";
import { useWords } from "../words/words";
import { SearchNotice } from "./SearchNotice";

/** Says what Footnote can do as it is set up now, and what each further step would add. */
export function Welcome(): ReactNode {
  const { t } = useWords();
  const { suggest, pickFiles, showSettings } = useActions();
  const view = useAppState((state) => state.settings);
  const model = view && chosenModel(view.settings);
  const providers = view?.providers.filter(({ is_ready }) => is_ready).map(({ provider }) => provider);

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
    <div className="scroller welcome">
      <div className="column">
        <h1>{t("welcome-title")}</h1>
        <p className="welcome-lead">{t("welcome-lead")}</p>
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
        </ul>
      </div>
    </div>
  );
}

interface AbilityProps {
  icon: LucideIcon;
  title: string;
  text: ReactNode;
  children: ReactNode;
}

function Ability({ icon: Icon, title, text, children }: AbilityProps): ReactNode {
  return (
    <li className="ability">
      <Icon />
      <div>
        <h2>{title}</h2>
        <p className="muted">{text}</p>
      </div>
      {children}
    </li>
  );
}
