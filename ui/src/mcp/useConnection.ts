import { useCallback, useEffect, useRef, useState } from "react";
import type { McpServer } from "../bindings/McpServer";
import type { McpState } from "../bindings/McpState";
import type { Permission } from "../bindings/Permission";
import type { Problem } from "../bindings/Problem";
import { toProblem } from "../host/host";
import { useHost } from "../state/context";

export interface Connection {
  /** Null while connecting, or switched off. */
  state: McpState | null;
  /** Why a permission was not saved. */
  refusal: Problem | null;
  restart(): void;
  permit(tool: string, permission: Permission): void;
}

/** Connects to one server while it is on, and again at each revision. */
export function useConnection({ name, is_on }: McpServer, revision: number): Connection {
  const host = useHost();
  const [state, setState] = useState<McpState | null>(null);
  const [refusal, setRefusal] = useState<Problem | null>(null);
  // Replies can overtake each other, so only the latest request counts.
  const latest = useRef(0);

  const connect = useCallback(
    async (restart: boolean) => {
      const request = ++latest.current;
      setState(null);
      setRefusal(null);
      if (!is_on) return;
      const found = await host
        .readMcpState(name, restart)
        .catch((thrown): McpState => ({ problem: toProblem(thrown), tools: [], log: "" }));
      if (request === latest.current) setState(found);
    },
    [host, name, is_on],
  );

  useEffect(() => void connect(false), [connect, revision]);

  function permit(tool: string, permission: Permission): void {
    const request = ++latest.current;
    setRefusal(null);
    host.setMcpPermission(name, tool, permission).then(
      (saved) => request === latest.current && setState(saved),
      (thrown) => setRefusal(toProblem(thrown)),
    );
  }

  return { state, refusal, permit, restart: () => void connect(true) };
}
