import { type ReactNode, useState } from "react";
import type { McpServer } from "../bindings/McpServer";
import { LinesField } from "../settings/LinesField";
import { OutcomeView } from "../settings/OutcomeView";
import { useAttempt } from "../settings/useAttempt";
import { useHost } from "../state/context";
import { useWords } from "../words/words";
import { CommandWarning } from "./CommandWarning";

const EXAMPLE = '{ "mcpServers": { "notes": { "command": "npx", "args": ["…"] } } }';

export function ImportForm({ onImported }: { onImported(servers: McpServer[]): void }): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const attempt = useAttempt();
  const [json, setJson] = useState("");

  function change(text: string): void {
    attempt.clear();
    setJson(text);
  }

  const submit = (): Promise<void> =>
    attempt.run(t("saving"), async () => {
      onImported(await host.importMcpServers(json));
      // It may hold secrets.
      setJson("");
      return t("saved");
    });

  return (
    <div className="service-fields mcp-import" data-unsaved={json.trim() !== ""}>
      <LinesField
        label={t("mcp-paste")}
        help={t("mcp-paste-help")}
        placeholder={EXAMPLE}
        testId="mcp-paste"
        value={json}
        onChange={change}
      />
      <CommandWarning />
      <OutcomeView outcome={attempt.outcome} testId="mcp-import-result" />
      <div className="button-row">
        <button
          type="button"
          className="button primary"
          disabled={!json.trim() || attempt.outcome?.state === "busy"}
          data-testid="mcp-import"
          onClick={submit}
        >
          {t("mcp-import")}
        </button>
      </div>
    </div>
  );
}
