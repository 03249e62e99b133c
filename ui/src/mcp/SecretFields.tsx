import { X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { McpForm } from "../bindings/McpForm";
import { IconButton } from "../common/IconButton";
import { useWords } from "../words/words";

export interface Secret {
  name: string;
  /** Empty keeps the saved one, which is never read back. */
  value: string;
  isSaved: boolean;
}

interface Props {
  legend: string;
  /** Of a name. */
  example: string;
  secrets: Secret[];
  onChange(secrets: Secret[]): void;
}

export function SecretFields({ legend, example, secrets, onChange }: Props): ReactNode {
  const { t } = useWords();
  const addButton = useRef<HTMLButtonElement>(null);

  function change(index: number, changes: Partial<Secret>): void {
    onChange(secrets.map((secret, other) => (other === index ? { ...secret, ...changes } : secret)));
  }

  function remove(index: number): void {
    onChange(secrets.filter((_, other) => other !== index));
    addButton.current?.focus();
  }

  return (
    <fieldset className="field mcp-secrets">
      <legend>{legend}</legend>
      {secrets.map(({ name, value, isSaved }, index) => (
        <div key={index} className="field-row">
          <input
            aria-label={t("mcp-name")}
            aria-invalid={name !== "" && secrets.findIndex((other) => other.name.trim() === name.trim()) < index}
            placeholder={example}
            readOnly={isSaved}
            // biome-ignore lint/a11y/noAutofocus: the row was just asked for.
            autoFocus={name === "" && value === ""}
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
            data-testid="mcp-secret-name"
            value={name}
            onChange={(event) => change(index, { name: event.target.value })}
          />
          <input
            type="password"
            aria-label={t("mcp-secret-value")}
            placeholder={isSaved ? t("key-replace") : t("mcp-secret-value")}
            autoComplete="off"
            data-testid="mcp-secret-value"
            value={value}
            onChange={(event) => change(index, { value: event.target.value })}
          />
          <IconButton icon={X} label={t("detach", { name })} onClick={() => remove(index)} />
        </div>
      ))}
      <button
        type="button"
        ref={addButton}
        className="button"
        data-testid="mcp-secret-add"
        onClick={() => onChange([...secrets, { name: "", value: "", isSaved: false }])}
      >
        {t("mcp-secret-add")}
      </button>
      <p className="field-help">{t("mcp-secrets-help")}</p>
    </fieldset>
  );
}

export function areComplete(secrets: Secret[]): boolean {
  const used = secrets.filter(isUsed);
  const names = new Set(used.map(({ name }) => name.trim()));
  return names.size === used.length && !names.has("") && used.every(({ value, isSaved }) => isSaved || value !== "");
}

export function valuesOf(secrets: Secret[]): McpForm["secrets"] {
  return Object.fromEntries(secrets.filter(isUsed).map(({ name, value }) => [name.trim(), value || null]));
}

function isUsed({ name, value }: Secret): boolean {
  return name.trim() + value !== "";
}
