import { type FormEvent, type ReactNode, useId, useState } from "react";
import type { WebSettings } from "../bindings/WebSettings";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { OutcomeView } from "./OutcomeView";
import { useAttempt } from "./useAttempt";

export function SitesForm({ web }: { web: WebSettings }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [edits, setEdits] = useState<{ blocked?: string; only?: string }>({});
  const blocked = edits.blocked ?? web.block_sites.join("\n");
  const only = edits.only ?? web.only_sites.join("\n");

  function edit(changes: typeof edits): void {
    attempt.clear();
    setEdits({ ...edits, ...changes });
  }

  function save(event: FormEvent): void {
    event.preventDefault();
    void attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveSites(sitesIn(blocked), sitesIn(only)));
      setEdits((now) => (now === edits ? {} : now));
      return t("saved");
    });
  }

  return (
    <form className="service-form" onSubmit={save}>
      <div className="service-fields">
        <div className="service-intro">
          <h3>{t("sites")}</h3>
          <p className="muted">{t("sites-intro")}</p>
        </div>
        <div className="site-lists">
          <SiteList
            label={t("sites-blocked")}
            help={t("sites-blocked-help")}
            value={blocked}
            onChange={(blocked) => edit({ blocked })}
          />
          <SiteList
            label={t("sites-only")}
            help={t("sites-only-help")}
            value={only}
            onChange={(only) => edit({ only })}
          />
        </div>
      </div>
      <div className="service-footer">
        <OutcomeView outcome={attempt.outcome} testId="sites-result" />
        <div className="button-row">
          <button type="submit" className="button primary" data-testid="sites-save">
            {t("save")}
          </button>
        </div>
      </div>
    </form>
  );
}

function sitesIn(text: string): string[] {
  return [...new Set(text.split("\n").map((line) => line.trim()))].filter(Boolean);
}

interface SiteListProps {
  label: string;
  help: string;
  value: string;
  onChange(value: string): void;
}

function SiteList({ label, help, value, onChange }: SiteListProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        rows={4}
        aria-describedby={`${id}-help`}
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <p className="field-help" id={`${id}-help`}>
        {help}
      </p>
    </div>
  );
}
