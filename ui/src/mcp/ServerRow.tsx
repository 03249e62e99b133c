import { Pencil, RotateCw } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { McpServer } from "../bindings/McpServer";
import type { McpState } from "../bindings/McpState";
import { IconButton } from "../common/IconButton";
import { ProblemCard } from "../common/ProblemCard";
import { Spinner } from "../common/Spinner";
import { Advanced } from "../settings/Advanced";
import { RemoveButton } from "../settings/RemoveButton";
import { useWords } from "../words/words";
import { ToolRow } from "./ToolRow";
import { useConnection } from "./useConnection";

interface Props {
  server: McpServer;
  revision: number;
  onSwitch(on: boolean): void;
  onEdit(): void;
  onRemove(): void;
}

export function ServerRow({ server, revision, onSwitch, onEdit, onRemove }: Props): ReactNode {
  const { t } = useWords();
  const id = useId();
  const { name, is_on } = server;
  const { state, refusal, restart, permit } = useConnection(server, revision);
  const standing = is_on ? standingOf(state) : "off";
  const target = server.url || [server.command, ...server.args].join(" ");

  return (
    <li className="mcp-server" data-testid="mcp-server" data-name={name} data-state={standing}>
      <div className="mcp-line">
        <button
          type="button"
          id={id}
          className="switch"
          role="switch"
          aria-checked={is_on}
          data-testid="mcp-switch"
          onClick={() => onSwitch(!is_on)}
        />
        <div className="mcp-text">
          <p className="mcp-name">
            <label htmlFor={id} className="truncate">
              {name}
            </label>
            <span className="mcp-state" role="status">
              {standing === "connecting" && <Spinner />}
              {standing === "ready"
                ? t("mcp-tool-count", { count: state?.tools.length ?? 0 })
                : t("mcp-state", { state: standing })}
            </span>
          </p>
          <p className="mcp-target truncate" title={target}>
            {target}
          </p>
        </div>
        {is_on && (
          <IconButton icon={RotateCw} label={t("mcp-restart", { name })} data-testid="mcp-restart" onClick={restart} />
        )}
        <IconButton icon={Pencil} label={t("mcp-edit", { name })} data-testid="mcp-edit" onClick={onEdit} />
        <RemoveButton
          question={t("mcp-remove-question", { name })}
          warning={t("mcp-remove-warning")}
          data-testid="mcp-remove"
          onRemove={onRemove}
        />
      </div>
      {state?.problem && <ProblemCard problem={state.problem} offerFix={false} />}
      {state && state.tools.length > 0 && (
        <Advanced label={t("mcp-tools")} testId="mcp-tools">
          <ul className="mcp-tools">
            {state.tools.map((tool) => (
              <ToolRow key={tool.name} tool={tool} onPermit={(permission) => permit(tool.name, permission)} />
            ))}
          </ul>
        </Advanced>
      )}
      {refusal && <ProblemCard problem={refusal} offerFix={false} />}
      {state?.log && (
        <Advanced label={t("mcp-log")} testId="mcp-log">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what can take the focus. */}
          <pre className="verbatim" tabIndex={0}>
            {state.log}
          </pre>
        </Advanced>
      )}
    </li>
  );
}

function standingOf(state: McpState | null): "connecting" | "failed" | "ready" {
  if (!state) return "connecting";
  return state.problem ? "failed" : "ready";
}
