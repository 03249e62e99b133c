import { type ReactNode, useState } from "react";
import type { WebSettings } from "../bindings/WebSettings";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { Intro } from "./Intro";
import { LinesField, linesOf } from "./LinesField";
import { ServiceForm } from "./ServiceForm";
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

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveSites(linesOf(blocked), linesOf(only)));
      setEdits((now) => (now === edits ? {} : now));
      return t("saved");
    });

  return (
    <ServiceForm
      name="sites"
      outcome={attempt.outcome}
      isUnsaved={blocked !== web.block_sites.join("\n") || only !== web.only_sites.join("\n")}
      canSave
      saveLabel={t("save")}
      onSave={save}
    >
      <Intro title={t("sites")}>{t("sites-intro")}</Intro>
      <div className="field-pair">
        <LinesField
          label={t("sites-blocked")}
          help={t("sites-blocked-help")}
          testId="sites-blocked"
          value={blocked}
          onChange={(blocked) => edit({ blocked })}
        />
        <LinesField
          label={t("sites-only")}
          help={t("sites-only-help")}
          testId="sites-only"
          value={only}
          onChange={(only) => edit({ only })}
        />
      </div>
    </ServiceForm>
  );
}
