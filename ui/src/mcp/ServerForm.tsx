import { type ReactNode, useEffect, useRef, useState } from "react";
import type { McpForm } from "../bindings/McpForm";
import type { McpServer } from "../bindings/McpServer";
import { Field } from "../settings/Field";
import { LinesField } from "../settings/LinesField";
import { RadioRow } from "../settings/RadioRow";
import { ServiceForm } from "../settings/ServiceForm";
import { useAttempt } from "../settings/useAttempt";
import { useHost } from "../state/context";
import { useWords } from "../words/words";
import { CommandWarning } from "./CommandWarning";
import { areComplete, type Secret, SecretFields, valuesOf } from "./SecretFields";

const KINDS = ["command", "address"] as const;

interface Props {
  /** Null adds a server. */
  saved: McpServer | null;
  takenNames: string[];
  onSaved(servers: McpServer[]): void;
  onClose(): void;
}

interface Typed {
  name: string;
  kind: (typeof KINDS)[number];
  command: string;
  args: string;
  url: string;
  /** A command's variables never turn into headers for an address. */
  secrets: Record<Typed["kind"], Secret[]>;
}

export function ServerForm({ saved, takenNames, onSaved, onClose }: Props): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const attempt = useAttempt();
  const [typed, setTyped] = useState(() => typedOf(saved));
  const heading = useRef<HTMLHeadingElement>(null);
  const { kind } = typed;
  const form = formOf(typed, saved);
  const clashes = !saved && takenNames.includes(form.name);
  const isNameValid = saved !== null || (/^[\w-]+$/.test(form.name) && !clashes);
  const isComplete = isNameValid && form.command + form.url !== "" && areComplete(typed.secrets[kind]);

  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest("form")?.scrollIntoView({ block: "nearest" });
  }, []);

  function change(changes: Partial<Typed>): void {
    attempt.clear();
    setTyped({ ...typed, ...changes });
  }

  const save = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      onSaved(await host.saveMcpServer(form));
      onClose();
      return t("saved");
    });

  return (
    <ServiceForm
      name="mcp"
      outcome={attempt.outcome}
      isUnsaved={JSON.stringify(form) !== JSON.stringify(formOf(typedOf(saved), saved))}
      canSave={isComplete}
      saveLabel={t("save")}
      onSave={save}
    >
      <div className="service-subhead">
        <h4 ref={heading} className="mcp-heading" tabIndex={-1}>
          {saved ? t("mcp-edit", { name: saved.name }) : t("mcp-add")}
        </h4>
        <button type="button" className="button" data-testid="mcp-cancel" onClick={onClose}>
          {t("cancel")}
        </button>
      </div>
      {!saved && (
        <Field
          label={t("mcp-name")}
          help={clashes ? t("mcp-name-taken") : t("mcp-name-help")}
          aria-invalid={form.name !== "" && !isNameValid}
          data-testid="mcp-name"
          value={typed.name}
          onChange={(name) => change({ name })}
        />
      )}
      <RadioRow
        legend={t("mcp-kind")}
        options={KINDS}
        value={kind}
        testId="mcp-kind"
        labelOf={(kind) => t("mcp-kind-option", { kind })}
        onChange={(kind) => change({ kind })}
      />
      {kind === "command" ? (
        <>
          <CommandWarning />
          <Field
            label={t("mcp-command")}
            help={t("mcp-command-help")}
            data-testid="mcp-command"
            value={typed.command}
            onChange={(command) => change({ command })}
          />
          <LinesField
            label={t("mcp-args")}
            help={t("mcp-args-help")}
            testId="mcp-args"
            value={typed.args}
            onChange={(args) => change({ args })}
          />
        </>
      ) : (
        <Field
          label={t("address")}
          placeholder="https://example.org/mcp"
          data-testid="mcp-url"
          value={typed.url}
          onChange={(url) => change({ url })}
        />
      )}
      <SecretFields
        legend={t("mcp-secrets", { kind })}
        example={kind === "command" ? "API_KEY" : "Authorization"}
        secrets={typed.secrets[kind]}
        onChange={(secrets) => change({ secrets: { ...typed.secrets, [kind]: secrets } })}
      />
    </ServiceForm>
  );
}

function typedOf(saved: McpServer | null): Typed {
  const { name = "", command = "", args = [], url = "", secrets = [] } = saved ?? {};
  const kind = url ? "address" : "command";
  const kept = secrets.map((name) => ({ name, value: "", isSaved: true }));
  return { name, kind, command, args: args.join("\n"), url, secrets: { command: [], address: [], [kind]: kept } };
}

function formOf({ name, kind, command, args, url, secrets }: Typed, saved: McpServer | null): McpForm {
  const form = { name: name.trim(), command: "", args: [], url: "", secrets: valuesOf(secrets[kind]) };
  if (kind === "address") return { ...form, url: url.trim() };
  const lines = args.split("\n").map((line) => line.trim());
  // An imported argument can be empty or span lines, and must survive an edit of another field.
  return {
    ...form,
    command: command.trim(),
    args: saved?.args.join("\n") === args ? saved.args : lines.filter(Boolean),
  };
}
