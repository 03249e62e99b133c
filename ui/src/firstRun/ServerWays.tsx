import { Server } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import type { FoundServer } from "../bindings/FoundServer";
import type { Settings } from "../bindings/Settings";
import { ProblemCard } from "../common/ProblemCard";
import { Ability } from "../conversation/Ability";
import { fieldsOfPreset } from "../settings/modelFields";
import { Select } from "../settings/SelectField";
import { useModelEditor } from "../settings/useModelEditor";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";

/** A line for each running Ollama or LM Studio that has models, or one that says why there is none. */
export function ServerWays({ settings }: { settings: Settings }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { report } = useActions();
  const [found, setFound] = useState<FoundServer[] | null>(null);

  const look = useCallback(() => {
    setFound(null);
    host.findServers().then(setFound, (thrown) => {
      setFound([]);
      report(thrown);
    });
  }, [host, report]);
  useEffect(look, [look]);

  const usable = found?.filter(({ models }) => models.length > 0) ?? [];
  if (usable.length > 0) {
    return usable.map((server) => <ServerWay key={server.preset.id} server={server} settings={settings} />);
  }
  const empty = found?.[0]?.preset.label;
  const absence = empty ? t("first-server-empty", { name: empty }) : t("first-server-none");
  return (
    <Ability
      icon={Server}
      title={t("first-servers")}
      text={found ? absence : t("first-server-looking")}
      testId="first-no-server"
    >
      <button type="button" className="button" data-testid="first-look" onClick={look}>
        {t("look-again")}
      </button>
    </Ability>
  );
}

function ServerWay({ server: { preset, models }, settings }: { server: FoundServer; settings: Settings }): ReactNode {
  const { t } = useWords();
  // These servers also list models that only embed text, and cannot answer.
  const likeliest = models.find((name) => !/embed/i.test(name)) ?? models[0] ?? "";
  const { fields, attempt, edit, save } = useModelEditor(settings, { ...fieldsOfPreset(preset), name: likeliest });
  const { outcome } = attempt;
  return (
    <Ability
      icon={Server}
      title={t("first-server", { name: preset.label })}
      text={t("first-server-text")}
      more={outcome?.state === "failed" && <ProblemCard problem={outcome.problem} offerFix={false} />}
      testId="first-server"
    >
      <div className="found-model">
        <Select
          aria-label={t("model-name")}
          options={models.map((name) => [name, name])}
          data-testid="first-server-model"
          value={fields.name}
          onChange={(name) => edit({ name })}
        />
        <button
          type="button"
          className="button primary"
          disabled={outcome?.state === "busy"}
          data-testid="first-server-use"
          onClick={save}
        >
          {t("use")}
        </button>
      </div>
    </Ability>
  );
}
