import { type ReactNode, useState } from "react";
import type { SearchForm } from "../bindings/SearchForm";
import type { SettingsView } from "../bindings/SettingsView";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { SEARXNG } from "./entries";
import { Field } from "./Field";
import { Intro } from "./Intro";
import { isInKeychain, KeyField } from "./KeyField";
import { RadioRow } from "./RadioRow";
import { ServiceForm } from "./ServiceForm";
import { useAttempt } from "./useAttempt";

const LOGINS = ["none", "token", "password"] as const;

interface Fields {
  url: string;
  login: (typeof LOGINS)[number];
  user: string;
  key: string;
}

export function SearxngForm({ view }: { view: SettingsView }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [edits, setEdits] = useState<Partial<ReturnType<typeof fieldsOf>>>({});
  const fields = { ...fieldsOf(view), ...edits };
  const { login } = fields;

  const form: SearchForm = {
    url: fields.url.trim(),
    user: (login === "password" && fields.user.trim()) || null,
    // A password may begin or end with a space. A token that does was pasted carelessly.
    key: { none: "", token: fields.key.trim(), password: fields.key }[login] || null,
  };
  const saved = fieldsOf(view);
  // A key left in the keychain would still be sent as a token.
  const dropsKey = login === "none" && isInKeychain(view.keys[SEARXNG]);
  const isUnsaved = form.url !== saved.url || (form.user ?? "") !== saved.user || form.key !== null || dropsKey;
  const loginFilled = login !== "password" || form.user !== null;

  function edit(changes: Partial<Fields>): void {
    attempt.clear();
    setEdits({ ...edits, ...changes });
  }

  const test = (): Promise<void> =>
    attempt.run(t("testing"), async () => {
      // An empty key is no key, where null would be the saved one.
      const count = await host.testSearch(login === "none" ? { ...form, key: "" } : form);
      return t("search-works", { count });
    });

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.saveSearch(form));
      if (dropsKey) adoptSettings(await host.deleteKey(SEARXNG));
      setEdits((now) => (now === edits && !now.login ? {} : { ...now, key: "" }));
      return form.url ? t("saved") : t("search-off");
    });

  return (
    <ServiceForm
      name="search"
      outcome={attempt.outcome}
      isUnsaved={isUnsaved}
      canTest={form.url !== "" && loginFilled}
      canSave={loginFilled}
      saveLabel={t("save")}
      onTest={test}
      onSave={save}
    >
      <Intro title={t("search-title")}>{t("search-intro")}</Intro>
      <Field
        type="url"
        label={t("address")}
        help={t("search-address-help")}
        data-testid="search-url"
        value={fields.url}
        onChange={(url) => edit({ url })}
      />
      <RadioRow
        legend={t("search-login")}
        options={LOGINS}
        value={login}
        testId="search-login"
        labelOf={(login) => t("search-login-option", { login })}
        onChange={(login) => edit({ login })}
      />
      {login === "password" && (
        <Field label={t("search-user")} value={fields.user} onChange={(user) => edit({ user })} />
      )}
      {login !== "none" && (
        <KeyField
          name={SEARXNG}
          label={login === "token" ? t("search-token") : t("search-password")}
          testId="search-key"
          state={view.keys[SEARXNG]}
          value={fields.key}
          attempt={attempt}
          onChange={(key) => edit({ key })}
        />
      )}
    </ServiceForm>
  );
}

function fieldsOf({ settings, keys }: SettingsView): Fields {
  const service = settings.services[SEARXNG];
  const hasKey = isInKeychain(keys[SEARXNG]) || keys[SEARXNG]?.state === "environment";
  const login = service?.user ? "password" : hasKey ? "token" : "none";
  return { url: service?.url ?? "", login, user: service?.user ?? "", key: "" };
}
