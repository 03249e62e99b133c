import "./DatabasePanel.css";
import { type ReactNode, useState } from "react";
import type { DatabaseForm } from "../bindings/DatabaseForm";
import type { SettingsView } from "../bindings/SettingsView";
import { useActions, useHost } from "../state/context";
import { useWords } from "../words/words";
import { isTaken } from "./entries";
import { Field } from "./Field";
import { Intro } from "./Intro";
import { KeyField } from "./KeyField";
import { RemoveButton } from "./RemoveButton";
import { ServiceForm } from "./ServiceForm";
import { StateLine } from "./StateLine";
import { databasesState } from "./serviceStates";
import { useAttempt } from "./useAttempt";

const BLANK: DatabaseForm = { entry: "", url: "", meaning: "", password: null };
const EXAMPLE_URL = "postgresql://reader@db.example.org:5432/shop";

export function DatabasePanel({ view }: { view: SettingsView }): ReactNode {
  const { settings, keys } = view;
  const words = useWords();
  const { t } = words;
  const host = useHost();
  const { adoptSettings } = useActions();
  const attempt = useAttempt();
  const [typed, setTyped] = useState(BLANK);
  const [isEditing, setEditing] = useState(false);
  const form = { ...typed, entry: typed.entry.trim(), url: typed.url.trim(), meaning: typed.meaning.trim() };
  const clashes = !isEditing && isTaken(form.entry, settings);
  const isNameValid = /^[\w-]+$/.test(form.entry) && !clashes;
  const isComplete = isNameValid && form.url !== "";
  const databases = Object.entries(settings.databases);
  const stored = { ...BLANK, ...(isEditing && { ...settings.databases[form.entry], entry: form.entry }) };
  const isUnsaved = (["entry", "url", "meaning", "password"] as const).some((field) => form[field] !== stored[field]);
  const failure = attempt.outcome?.state === "failed" ? attempt.outcome.problem : null;

  function change(changes: Partial<DatabaseForm>): void {
    attempt.clear();
    setTyped({ ...typed, ...changes });
  }

  function load(saved: DatabaseForm | null): void {
    setTyped(saved ?? BLANK);
    setEditing(saved !== null);
  }

  function begin(saved: DatabaseForm | null): void {
    attempt.clear();
    load(saved);
  }

  const test = (tested: DatabaseForm): Promise<void> =>
    attempt.run(t("testing"), async () => {
      await host.testDatabase(tested);
      return t("database-works");
    });

  function trust(fingerprint: string): void {
    const url = withFingerprint(form.url, fingerprint);
    setTyped({ ...typed, url });
    void test({ ...form, url });
  }

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      const saved = await host.saveDatabase(form);
      adoptSettings(saved);
      // A password in the pasted address has gone to the keychain.
      load({ ...form, url: saved.settings.databases[form.entry]?.url ?? form.url, password: null });
      return t("saved");
    });

  const remove = (entry: string): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.removeDatabase(entry));
      if (entry === form.entry) load(null);
      return t("saved");
    });

  return (
    <ServiceForm
      name="database"
      outcome={attempt.outcome}
      isUnsaved={isUnsaved}
      canTest={isComplete}
      canSave={isComplete}
      saveLabel={t("save")}
      onTest={() => test(form)}
      remedy={
        failure?.code === "database_untrusted" && (
          <button
            type="button"
            className="button"
            data-testid="database-trust"
            onClick={() => trust(failure.params.fingerprint)}
          >
            {t("database-trust")}
          </button>
        )
      }
      onSave={save}
    >
      <Intro title={t("databases")}>{t("databases-intro")}</Intro>
      <StateLine state={databasesState(view, words)} />
      {databases.length > 0 && (
        <ul className="boxed-list">
          {databases.map(([entry, saved]) => (
            <li key={entry} className="database" data-testid="database" data-entry={entry}>
              <strong>{entry}</strong>
              <span className="truncate muted" title={saved.url}>
                {saved.url}
              </span>
              <button
                type="button"
                className="button"
                data-testid="database-edit"
                onClick={() => begin({ ...BLANK, ...saved, entry })}
              >
                {t("database-edit")}
              </button>
              <RemoveButton
                question={t("database-remove-question", { name: entry })}
                warning={t("database-remove-warning")}
                data-testid="database-remove"
                onRemove={() => remove(entry)}
              />
            </li>
          ))}
        </ul>
      )}
      <div className="service-subhead">
        <h4>{isEditing ? t("database-editing", { name: form.entry }) : t("database-add")}</h4>
        {isEditing && (
          <button type="button" className="button" data-testid="database-add" onClick={() => begin(null)}>
            {t("database-add")}
          </button>
        )}
      </div>
      {!isEditing && (
        <Field
          label={t("database-name")}
          help={clashes ? t("database-name-taken") : t("database-name-help")}
          aria-invalid={form.entry !== "" && !isNameValid}
          data-testid="database-name"
          value={typed.entry}
          onChange={(entry) => change({ entry })}
        />
      )}
      <Field
        label={t("address")}
        placeholder={EXAMPLE_URL}
        data-testid="database-url"
        value={typed.url}
        onChange={(url) => change({ url })}
      />
      <KeyField
        name={form.entry}
        label={t("database-password")}
        testId="database-password"
        state={isEditing ? keys[form.entry] : undefined}
        value={typed.password ?? ""}
        attempt={attempt}
        onChange={(password) => change({ password: password || null })}
      />
      <Field
        label={t("database-meaning")}
        placeholder={t("database-meaning-example")}
        data-testid="database-meaning"
        value={typed.meaning}
        onChange={(meaning) => change({ meaning })}
      />
    </ServiceForm>
  );
}

function withFingerprint(pasted: string, fingerprint: string): string {
  const [base, ...parameters] = pasted.replace(/['";]+$/, "").split(/[?&]/);
  const kept = parameters.filter((parameter) => !parameter.startsWith("certificate_sha256="));
  return `${base}?${[...kept, `certificate_sha256=${fingerprint}`].join("&")}`;
}
