import type { ReactNode } from "react";
import type { McpTool } from "../bindings/McpTool";
import type { Permission } from "../bindings/Permission";
import { Segments } from "../common/Segments";
import { useWords } from "../words/words";

export function ToolRow({ tool, onPermit }: { tool: McpTool; onPermit(permission: Permission): void }): ReactNode {
  const { t } = useWords();
  return (
    <li className="mcp-tool" data-testid="mcp-tool" data-name={tool.name}>
      <code title={t("mcp-offered-as", { name: tool.offered_as })}>{tool.name}</code>
      <Segments
        label={t("mcp-permission", { name: tool.name })}
        options={[
          { value: "off", label: t("mcp-off"), help: t("mcp-off-help") },
          { value: "ask", label: t("mcp-ask"), help: t("mcp-ask-help") },
          { value: "always", label: t("mcp-always"), help: t("mcp-always-help") },
        ]}
        value={tool.permission}
        testId="mcp-permission"
        onChange={onPermit}
      />
      {/* In full, since this is what the model is told and the user allows. */}
      {tool.description && <p>{tool.description.trim()}</p>}
    </li>
  );
}
