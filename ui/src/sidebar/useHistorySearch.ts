import { useCallback } from "react";
import type { FoundSession } from "../bindings/FoundSession";
import type { Problem } from "../bindings/Problem";
import { useReply } from "../common/useReply";
import { useSettled } from "../common/useSettled";
import { useAppState, useHost } from "../state/context";

const PAUSE_MS = 150;

export interface Found {
  query: string;
  sessions: FoundSession[];
}

interface HistorySearch {
  /** Null with no query. The last results stay until the next arrive. */
  found: Found | null;
  problem: Problem | null;
  isCurrent: boolean;
}

export function useHistorySearch(typed: string): HistorySearch {
  const host = useHost();
  const query = useSettled(typed, PAUSE_MS);
  const summaries = useAppState((state) => state.summaries);
  // A change in the list, such as a finished answer or a restored session, can change the results too.
  const search = useCallback(
    async () => (query ? { query, sessions: await host.searchHistory(query) } : null),
    [host, query, summaries],
  );
  const { value, problem } = useReply(search);
  return { found: typed ? value : null, problem: typed ? problem : null, isCurrent: value?.query === typed };
}
