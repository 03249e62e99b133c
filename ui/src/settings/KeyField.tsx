import type { ReactNode } from "react";
import type { KeyState } from "../bindings/KeyState";
import { useActions, useHost } from "../state/context";
import { useWords, type Words } from "../words/words";
import { Field } from "./Field";
import { RemoveButton } from "./RemoveButton";
import type { Attempt } from "./useAttempt";

interface Props {
  /** The model entry or service that the key belongs to. */
  name: string;
  label: string;
  testId: string;
  state: KeyState | undefined;
  /** Where to get one. */
  link?: ReactNode;
  /** A key that is being typed. A saved one never reaches the window. */
  value: string;
  attempt: Attempt;
  onChange(value: string): void;
}

export function KeyField({ name, label, testId, state, link, value, attempt, onChange }: Props): ReactNode {
  const words = useWords();
  const { t } = words;
  const host = useHost();
  const { adoptSettings } = useActions();

  const remove = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      adoptSettings(await host.deleteKey(name));
      return t("key-removed");
    });

  return (
    <Field
      type="password"
      label={label}
      placeholder={state?.state === "saved" ? t("key-replace") : undefined}
      help={
        <>
          {describeKey(state, words)} {link}
        </>
      }
      action={
        isInKeychain(state) && (
          <RemoveButton
            question={t("key-remove-question")}
            warning={t("key-remove-warning")}
            aria-label={t("key-remove")}
            onRemove={remove}
          />
        )
      }
      data-testid={testId}
      value={value}
      onChange={onChange}
    />
  );
}

export function isInKeychain(key: KeyState | undefined): boolean {
  return key?.state === "saved" || (key?.state === "unusable" && key.problem.code === "key_for_other_address");
}

function describeKey(key: KeyState | undefined, { t, explain }: Words): string {
  switch (key?.state) {
    case undefined:
    case "missing":
      return t("key-missing");
    case "saved":
      return t("key-saved");
    case "environment":
      return t("key-environment", { variable: key.variable });
    case "unusable": {
      const { message, hint } = explain(key.problem);
      return `${message} ${hint ?? ""}`;
    }
  }
}
