import { type ReactNode, useState } from "react";
import type { SettingsView } from "../bindings/SettingsView";
import { ExternalLink } from "../common/ExternalLink";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { WOLFRAM } from "./entries";
import { Intro } from "./Intro";
import { KeyField } from "./KeyField";
import { ServiceForm } from "./ServiceForm";
import { StateLine } from "./StateLine";
import { wolframState } from "./serviceStates";
import { useAttempt } from "./useAttempt";

const KEY_PAGE = "https://developer.wolframalpha.com";

export function WolframForm({ view }: { view: SettingsView }): ReactNode {
  const words = useWords();
  const { t } = words;
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [typed, setTyped] = useState("");
  const state = view.keys[WOLFRAM];
  const key = typed.trim();

  const test = (): Promise<void> =>
    attempt.run(t("testing"), async () => {
      await host.testWolfram(key || null);
      return t("wolfram-works");
    });

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveKey(WOLFRAM, key));
      setTyped("");
      return t("saved");
    });

  return (
    <ServiceForm
      name="wolfram"
      outcome={attempt.outcome}
      isUnsaved={key !== ""}
      canTest={key !== "" || state?.state === "saved" || state?.state === "environment"}
      canSave={key !== ""}
      saveLabel={t("save")}
      onTest={test}
      onSave={save}
    >
      <Intro title={t("wolfram")}>{t("wolfram-intro")}</Intro>
      <StateLine state={wolframState(view, words)} />
      <KeyField
        name={WOLFRAM}
        label={t("wolfram-key")}
        testId="wolfram-key"
        state={state}
        link={<ExternalLink url={KEY_PAGE}>{t("wolfram-get-key")}</ExternalLink>}
        value={typed}
        attempt={attempt}
        onChange={(value) => {
          attempt.clear();
          setTyped(value);
        }}
      />
    </ServiceForm>
  );
}
