import "../settings/form.css";
import "./mcp.css";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { McpServer } from "../bindings/McpServer";
import type { Problem } from "../bindings/Problem";
import { ProblemCard } from "../common/ProblemCard";
import { toProblem } from "../host/host";
import { Intro } from "../settings/Intro";
import { useHost } from "../state/context";
import { useWords } from "../words/words";
import { ImportForm } from "./ImportForm";
import { ServerForm } from "./ServerForm";
import { ServerRow } from "./ServerRow";

export function McpPanel(): ReactNode {
  const { t } = useWords();
  const host = useHost();
  const [servers, setServers] = useState<McpServer[] | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);
  const [editing, setEditing] = useState<McpServer | "new" | null>(null);
  // A saved server can differ in a secret alone, which the list does not show.
  const [revision, setRevision] = useState(0);
  const addButton = useRef<HTMLButtonElement>(null);
  const fail = (thrown: unknown): void => setProblem(toProblem(thrown));

  useEffect(() => {
    host.listMcpServers().then(setServers, (thrown) => setProblem(toProblem(thrown)));
  }, [host]);

  function change(work: Promise<McpServer[]>): void {
    setProblem(null);
    work.then(setServers, fail);
  }

  function adopt(saved: McpServer[]): void {
    setServers(saved);
    setRevision((before) => before + 1);
  }

  function closeForm(): void {
    setEditing(null);
    addButton.current?.focus();
  }

  function remove(server: McpServer): void {
    if (editing !== "new" && editing?.name === server.name) setEditing(null);
    change(host.removeMcpServer(server.name));
  }

  return (
    <div className="stacked-panel">
      <div className="service-fields">
        <Intro title={t("mcp-servers")}>{t("mcp-intro")}</Intro>
        {problem && <ProblemCard problem={problem} offerFix={false} />}
        {servers && servers.length > 0 && (
          <ul className="boxed-list">
            {servers.map((server) => (
              <ServerRow
                key={server.name}
                server={server}
                revision={revision}
                onSwitch={(on) => change(host.switchMcpServer(server.name, on))}
                onEdit={() => setEditing(server)}
                onRemove={() => remove(server)}
              />
            ))}
          </ul>
        )}
        <div>
          <button
            type="button"
            ref={addButton}
            className="button"
            data-testid="mcp-add"
            onClick={() => setEditing("new")}
          >
            {t("mcp-add")}
          </button>
        </div>
      </div>
      {editing && (
        <ServerForm
          key={editing === "new" ? "" : editing.name}
          saved={editing === "new" ? null : editing}
          takenNames={servers?.map(({ name }) => name) ?? []}
          onSaved={adopt}
          onClose={closeForm}
        />
      )}
      <ImportForm onImported={adopt} />
    </div>
  );
}
